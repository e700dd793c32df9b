# When to answer a pass with a pass.

# Not in the opening, however far ahead.
boardsize 19
komi 0.5
fixed_handicap 5
play w pass
1 genmove b
#? [[A-T][0-9]+]

# Any stone would turn B+0.5 into a loss.
loadsgf finished.sgf
play w pass
2 genmove b
#? [pass]
3 final_score
#? [B\+0\.5]

# Far ahead, too, and without waiting for the opponent.
loadsgf finished.sgf
komi -20
4 genmove b
#? [pass]

# Not while four stones are in atari.
loadsgf open-ko.sgf
play w pass
5 genmove b
#? [[A-T][0-9]+]

# Play may resume after two passes.
boardsize 9
komi 7.5
play b pass
play w pass
6 genmove b
#? [[A-T][0-9]+]
7 genmove w
#? [[A-T][0-9]+]
