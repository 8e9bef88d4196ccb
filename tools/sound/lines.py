"""What the voices say: each clip's wordings, the preferred one first."""

RANK_WORDS = dict(zip("3456789TJQKA2", [*"三四五六七八九十勾圈", "K", "尖", "二"], strict=True))

KINDS = {
    "single_B": ["小王"],
    "single_R": ["大王"],
    "triple_single": ["三带一"],
    "triple_pair": ["三带一对"],
    "triple_two": ["三带二"],
    "straight": ["顺子"],
    "pair_run": ["连对"],
    "plane": ["飞机"],
    "plane_singles": ["飞机带翅膀"],
    "plane_pairs": ["飞机带对子", "飞机带翅膀"],
    "four_singles": ["四带二"],
    "four_pairs": ["四带两对"],
    "four_three": ["四带三"],
    "bomb": ["炸弹"],
    "rocket": ["王炸"],
    "flush": ["同花"],
    "full_house": ["葫芦", "三带二"],
    "four_single": ["四带一"],
    "straight_flush": ["同花顺"],
}

CALLS = {
    "pass": ["不出", "不要"],
    "cannot_beat": ["要不起"],
    "call": ["叫地主"],
    "no_call": ["不叫"],
    "rob": ["抢地主"],
    "no_rob": ["不抢"],
    "bid_1": ["一分"],
    "bid_2": ["两分"],
    "bid_3": ["三分"],
    "double": ["加倍"],
    "no_double": ["不加倍"],
    "show_hand": ["明牌", "我要明牌"],
    "one_left": ["我就剩一张牌了", "我只剩一张牌了"],
    "two_left": ["我就剩两张牌了", "我只剩两张牌了"],
    "spring": ["春天"],
}

PHRASES = [
    "大家好，很高兴一起玩",
    "这手牌打得真漂亮",
    "别着急，让我想一想",
    "轮到你出牌啦",
    "我们配合得真好",
    "不好意思，我出错了",
    "今天运气真不错",
    "谢谢大家，再来一局吧",
]

LINES = {
    **{f"single_{rank}": [word, f"一个{word}", f"一张{word}"] for rank, word in RANK_WORDS.items()},
    **{f"pair_{rank}": [f"对{word}", f"一对{word}"] for rank, word in RANK_WORDS.items()},
    **{f"triple_{rank}": [f"三个{word}", f"三张{word}"] for rank, word in RANK_WORDS.items()},
    "pair_K": ["对K", "对老K", "一对老K"],
    **KINDS,
    **CALLS,
    **{f"phrase_{number}": [phrase] for number, phrase in enumerate(PHRASES)},
}
