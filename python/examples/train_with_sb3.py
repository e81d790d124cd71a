"""Trains MaskablePPO at tic-tac-toe against random moves. It needs `pip install sb3-contrib`."""

import gymnasium
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env


def main() -> None:
    envs = make_vec_env(lambda: gymnasium.make("mnk.gymnasium:mnk/TicTacToe-v0"), n_envs=8, seed=0)
    model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=256, learning_rate=2e-3, seed=0)
    for steps in (0, 20_000):
        reward, _ = evaluate_policy(model.learn(steps), envs, n_eval_episodes=500)
        print(f"after {steps} steps, the mean reward is {reward:.2f}")


if __name__ == "__main__":
    main()
