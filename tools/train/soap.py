"""SOAP (Vyas et al. 2024): Adam, run for each matrix in the eigenbasis of its gradients' second moments."""

import torch

MOMENTUM, VARIANCE_DECAY, BASIS_DECAY = 0.9, 0.99, 0.99
WEIGHT_DECAY = 0.1
#: Steps between samples of the second moments, and between changes of basis. Both save time.
SAMPLE_EVERY, TURN_EVERY = 2, 40


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: list[torch.Tensor]) -> None:
        super().__init__(parameters, {})

    @torch.no_grad()
    def advance(self, rate: float) -> None:
        for weight in self.param_groups[0]["params"]:
            state, gradient = self.state[weight], weight.grad
            if not state:
                state.update(steps=0, mean=torch.zeros_like(weight), variance=torch.zeros_like(weight))
                if weight.ndim == 2:
                    state["moments"] = [weight.new_zeros(size, size) for size in weight.shape]
                    state["bases"] = [torch.eye(size, device=weight.device) for size in weight.shape]
            state["steps"] += 1
            if weight.ndim == 2:
                self._follow_basis(state, gradient)
                left, right = state["bases"]
                weight *= 1 - rate * WEIGHT_DECAY
                weight -= rate * (left @ self._adam(state, left.T @ gradient @ right) @ right.T)
            else:
                weight -= rate * self._adam(state, gradient)

    @staticmethod
    def _adam(state: dict, gradient: torch.Tensor) -> torch.Tensor:
        mean = state["mean"].lerp_(gradient, 1 - MOMENTUM)
        variance = state["variance"].lerp_(gradient.square(), 1 - VARIANCE_DECAY)
        correction = (1 - VARIANCE_DECAY ** state["steps"]) ** 0.5 / (1 - MOMENTUM ** state["steps"])
        return correction * mean / (variance.sqrt() + 1e-8)

    @staticmethod
    def _follow_basis(state: dict, gradient: torch.Tensor) -> None:
        if state["steps"] % SAMPLE_EVERY == 0:
            for moment, side in zip(state["moments"], (gradient, gradient.T), strict=True):
                moment.addmm_(side, side.T, beta=BASIS_DECAY, alpha=1 - BASIS_DECAY)
        if state["steps"] % TURN_EVERY == 10:
            bases = [
                torch.linalg.eigh(
                    moment / (moment.trace() + 1e-30) + 1e-9 * torch.eye(len(moment), device=moment.device)
                )[1]
                for moment in state["moments"]
            ]
            left, right = (new.T @ old for new, old in zip(bases, state["bases"], strict=True))
            state["mean"] = left @ state["mean"] @ right.T
            state["variance"] = left.square() @ state["variance"] @ right.square().T
            state["bases"] = bases
