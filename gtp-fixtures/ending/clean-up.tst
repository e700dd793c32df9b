# Dead stones are captured before passing where the referee would count them as alive.

loadsgf dead-stone.sgf
play w pass
1 kgs-genmove_cleanup b
#? [A4|B3|B5|C4]
play w pass
2 kgs-genmove_cleanup b
#? [A4|B3|B5|C4]
play w pass
3 kgs-genmove_cleanup b
#? [A4|B3|B5|C4]
play w pass
4 kgs-genmove_cleanup b
#? [A4|B3|B5|C4]
play w pass
5 kgs-genmove_cleanup b
#? [pass]
6 captures b
#? [1]
7 final_score
#? [B\+0\.5]

loadsgf dead-stone.sgf
kata-set-rules tromp-taylor
8 final_score
#? [W\+9\.5]
9 final_status_list dead
#? []
play w pass
10 genmove b
#? [A4|B3|B5|C4]
play w pass
11 genmove b
#? [A4|B3|B5|C4]
play w pass
12 genmove b
#? [A4|B3|B5|C4]
play w pass
13 genmove b
#? [A4|B3|B5|C4]
play w pass
14 genmove b
#? [pass]
15 captures b
#? [1]
16 final_score
#? [B\+0\.5]
