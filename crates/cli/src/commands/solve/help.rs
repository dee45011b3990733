//! The notes and examples that end the `--help` of each solving command.

pub const PACK: &str = "\
Examples:
  tilewright pack --board 13x13 --piece T4
  tilewright pack --board 9x12 --piece 2x3 --piece S4:5 --orient flip --maximize area
  tilewright pack --board 12x12 --piece T4 --symmetry quarter-turn -o layout.svg
  tilewright pack --board 0.8x1.2m --piece 19x27cm --gap 2mm -o pallet.png -o pallet.csv
  tilewright examples backpack | tilewright pack - --solutions 3
  tilewright pack --board 10x10 --piece 1x4 --certificate -o answer.json";

pub const TILE: &str = "\
Examples:
  tilewright tile --board 6x10 --set pentominoes
  tilewright tile --board 3x3x3 --set soma -o soma.svg
  tilewright tile --board 3x20 --set pentominoes --all --unique
  tilewright tile --board 8x8 --piece 1x2 --block 0,0 --block 7,7
  tilewright tile --board 6x7 --piece 1x1 --piece 2x2 --piece 3x3 --piece 4x4 --minimize pieces
  tilewright tile --board 8x8 --piece I2 --random --seed 7
  tilewright tile --board 4x4 --piece T4 --solutions 2 --json";

pub const FIT: &str = "\
With no board, `fit` finds the smallest one. Given a board, it finds the fewest that hold the pieces.
A piece with no count is used once. Under --exact, it may be used any number of times.

Examples:
  tilewright fit --set tetrominoes
  tilewright fit --piece 3x3:2 --piece 2x5 --piece L4:3 --square -o square.svg
  tilewright fit --piece 90x60cm:2 --piece 70x45cm:3 --width 1.5m --gap 5mm
  tilewright fit --board 2440x1220mm --kerf 3mm --piece 720x560:8 --piece 564x520:6 -o plan.pdf
  tilewright fit --piece Y5 --orient flip --exact
  tilewright fit --set soma --exact";

pub const COUNT: &str = "\
Examples:
  tilewright count --board 6x10 --set pentominoes --unique
  tilewright count --board 12x12 --piece 1x2
  tilewright count --board 3x3x3 --set soma --checkpoint soma.checkpoint
  tilewright count --board 6x10 --set pentominoes --shard 2/7 --json";

pub const APART: &str = "\
Only straight slides are tried. With -o, the picture shows the hardest solution move by move.

Examples:
  tilewright examples burr | tilewright apart - -o moves.png
  tilewright apart --board 3x3x3 --set soma --json
  tilewright apart --board 3x20 --set pentominoes --in-plane";

pub const STACK: &str = "\
In a picture, `_` is the top edge of a cell and `|` its left edge. The pieces are the sheets.
Lines may also be drawn with + - | or box-drawing characters, or each cell may have the letter of
the sheet on top.

Examples:
  printf ' _ _\\n|  _|_\\n|_|   |\\n  |_ _|\\n' > picture.txt
  tilewright stack picture.txt --piece 2x2 --max-sheets 6
  tilewright stack picture.txt --piece 2x2:1 --piece L3 --steps
  tilewright examples sheets | tilewright stack - -o stack.svg
  printf 'AAA.\\nABBB\\nAAAC\\n' | tilewright stack - --sheet-shape rectangle --all";
