# At the weakest level, the end of the game is handled just the same.
# options: --threads 1 --level 1 --seed 1

loadsgf finished.sgf
komi 20.5
play w pass
1 genmove b
#? [pass|resign]

loadsgf finished.sgf
play w pass
2 genmove b
#? [pass]

# A game won by half a point is not resigned.
loadsgf dead-stone.sgf
play w pass
3 genmove b
#? [pass]
4 final_score
#? [B\+0\.5]
