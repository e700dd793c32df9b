# The commands that every GTP version 2 engine has, and GNU Go's queries.

10 protocol_version
#? [2]
11 name
#? [Tengen]
12 known_command genmove
#? [true]
13 known_command kgs-chat
#? [false]

# Komi outlives the board.
20 get_komi
#? [7\.5]
komi -3
boardsize 5
clear_board
21 get_komi
#? [-3\.0]

# Colours and vertices are read in any case, and either colour may move at any time.
#
#   3 . . . . .
#   2 X . . . .
#   1 O X . . .    B1 has just captured A1.
#     A B C D E
play WHITE a1
play Black A2
play b b1
30 list_stones black
#? [A2 B1]
31 list_stones white
#? []
32 captures black
#? [1]
33 is_legal w A1
#? [0]
34 is_legal b A1
#? [1]

# Undoing gives the prisoner back, and a pass is a move.
play w PASS
undo
undo
40 list_stones white
#? [A1]
41 captures black
#? [0]

# A ko may not be retaken at once.
#
#   2 . X O .
#   1 X O . O
#     A B C D
clear_board
gogui-play_sequence b A1 w D1 b B2 w C2 b pass w B1 b C1
50 is_legal w B1
#? [0]
gogui-play_sequence w E5 b A5
51 is_legal w B1
#? [1]
gg-undo 3
52 list_stones w
#? [C2 B1 D1]

# Only genmove plays the move that it names.
boardsize 9
komi 7.5
60 reg_genmove b
#? [[B-H][2-8]]
61 list_stones b
#? []
62 genmove w
#? [[B-H][2-8]]
63 genmove w
#? [[A-J][1-9]]
64 list_stones w
#? [[A-J][1-9] [A-J][1-9]]

# Boards need not be square.
rectangular_boardsize 3 2
play b A2
70 all_legal w
#? [B2 C2 A1 B1 C1]
boardsize 25
play b Z25
71 list_stones b
#? [Z25]
