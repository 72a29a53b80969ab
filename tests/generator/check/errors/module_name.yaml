module: game-world
