"""The schema. A database's `user_version` counts the scripts that it has had, so a released one never changes."""

MIGRATIONS = (
    """
    CREATE TABLE profiles (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        avatar INTEGER NOT NULL,
        last_used INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE profile_tokens (
        profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
        host TEXT NOT NULL,
        token TEXT NOT NULL,
        PRIMARY KEY (profile, host)
    );
    CREATE TABLE solved_puzzles (
        profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
        puzzle TEXT NOT NULL,
        unaided INTEGER NOT NULL,
        PRIMARY KEY (profile, puzzle)
    );

    CREATE TABLE deals (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        time INTEGER NOT NULL,
        json BLOB NOT NULL
    );
    CREATE INDEX deals_by_time ON deals (time);
    CREATE TABLE deal_profiles (
        deal INTEGER NOT NULL REFERENCES deals,
        seat INTEGER NOT NULL,
        profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
        PRIMARY KEY (deal, seat),
        UNIQUE (deal, profile)
    ) WITHOUT ROWID;
    CREATE TABLE ledger_categories (
        number INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        role TEXT NOT NULL,
        opponents TEXT NOT NULL,
        mode TEXT NOT NULL,
        UNIQUE (game, role, opponents, mode)
    );
    CREATE TABLE ledger_pages (
        profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
        page INTEGER NOT NULL,
        entries BLOB NOT NULL,
        PRIMARY KEY (profile, page)
    );

    CREATE TABLE hosts (
        post TEXT PRIMARY KEY,
        id TEXT NOT NULL,
        port INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE logins (
        player TEXT PRIMARY KEY,
        token TEXT NOT NULL,
        name TEXT NOT NULL,
        avatar INTEGER NOT NULL,
        balance INTEGER NOT NULL,
        account TEXT UNIQUE,
        verifier BLOB
    );
    CREATE TABLE rooms (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        shelf TEXT,
        json BLOB NOT NULL,
        UNIQUE (owner, shelf)
    );
    CREATE TABLE owed_deals (
        player TEXT NOT NULL,
        deal TEXT NOT NULL,
        seat INTEGER NOT NULL,
        PRIMARY KEY (player, deal)
    );
    """,
)
