# White does not resign a handicap game at its start, however the stones arrive.

boardsize 9
komi 0.5
play b C3
play b G7
play b C7
play b G3
1 genmove w
#? [[A-T][0-9]+]
genmove b
2 genmove w
#? [[A-T][0-9]+]
genmove b
3 genmove w
#? [[A-T][0-9]+]
genmove b
4 genmove w
#? [[A-T][0-9]+]

clear_board
set_free_handicap C3 G7 C7 G3 E5
5 genmove w
#? [[A-T][0-9]+]

# A draw is not resigned, and a game that no move can save is.
loadsgf finished.sgf
komi 5
6 genmove b
#? [pass]
7 final_score
#? [0]
loadsgf finished.sgf
komi 30.5
8 genmove b
#? [resign]
