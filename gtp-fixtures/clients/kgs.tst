# A session as the kgsGtp manual describes it. It was not recorded on the live server.
# options: --client kgs --threads 1 --playouts 1000 --seed 1

10 known_command kgs-genmove_cleanup
#? [true]
11 known_command kgs-chat
#? [false]
name
version

# Every challenge is probed with its size and its clock.
boardsize 19
kgs-time_settings byoyomi 600 30 5
boardsize 13
kgs-time_settings canadian 600 300 25
boardsize 9
kgs-time_settings absolute 900
kgs-time_settings none

# A handicap game in byo-yomi. The clock is reported after the engine's move, in periods.
boardsize 9
kgs-time_settings byoyomi 0 30 5
clear_board
kgs-rules new_zealand reserved
komi 0.5
set_free_handicap c3 g7
20 kata-get-rules
#? [.*"ko":"SITUATIONAL".*"suicide":true.*]
21 genmove w
#? [[B-H][2-8]]
time_left w 30 5
undo
22 list_stones w
#? []

# The opponent leaves and comes back, and the game goes on from where it was.
kgs-game_over
30 genmove w
#? [[B-H][2-8]]
31 list_stones b
#? [G7 C3]
kgs-game_over

# A scoring dispute about the white stone on B4.
#
#   7 . X . X O . O
#   6 X X X X O O O
#   5 . . . X O . .
#   4 . O . X O . .
#   3 . . . X O . .
#   2 X X X X O O O
#   1 . X . X O . O
#     A B C D E F G
boardsize 7
clear_board
kgs-rules chinese
komi 6.5
gogui-setup b b7 b d7 b a6 b b6 b c6 b d6 b d5 b d4 b d3 b a2 b b2 b c2 b d2 b b1 b d1 w e7 w g7 w e6 w f6 w g6 w e5 w e4 w e3 w e2 w f2 w g2 w e1 w g1 w b4
play b pass
play w pass
40 final_status_list dead
#? [B4]

# The opponent disagrees, so the stone has to be captured before Black passes again.
41 kgs-genmove_cleanup b
#? [!pass|resign]
undo
gogui-play_sequence b b5 w pass b a4 w pass b b3 w pass
42 kgs-genmove_cleanup b
#? [!pass|resign]
undo
play b c4
play w pass
43 kgs-genmove_cleanup b
#? [pass]
44 final_status_list dead
#? []
45 final_score
#? [B\+0\.5]
kgs-game_over
