use super::*;

/// An L that would have to flip, a padded block, and a block larger than its board.
const INPUT: &str = "3
2 3 2 3\n...\n##.\n###\n#..
2 4 3 4\n....\n....\n....\n.##.\n....
1 2 1 3\n..\n###
";

fn with_input(input: &str) -> Folder {
    let folder = Folder::new();
    folder.write("in", input);
    folder
}

#[test]
fn boardcover2_prints_a_number_for_each_case_and_nothing_else() {
    for input in [INPUT, &INPUT.replace('\n', "\r\n"), INPUT.trim_end()] {
        let run = with_input(input).run("tilewright judge boardcover2 <in");
        assert_eq!((run.status, &*run.stdout, &*run.stderr), (Some(0), "0\n4\n0\n", ""));
    }
}

#[test]
fn one_case_can_be_picked_and_shown() {
    let folder = with_input(INPUT);
    assert_eq!(folder.ok("tilewright judge boardcover2 in --case 2"), "4\n");
    let shown = folder.ok("tilewright judge boardcover2 in --case 1 --show");
    has(&shown, "0 pieces, optimal; 4 cells empty");
    has(&shown, "never flip");
    folder.refuses("tilewright judge boardcover2 in --case 4", "no case 4: in has 3");
}

#[test]
fn a_truncated_case_is_named_after_the_answers_before_it() {
    let run = with_input(&INPUT[..INPUT.len() - 4]).run("tilewright judge boardcover2 in");
    assert_eq!((run.status, &*run.stdout), (Some(2), "0\n4\n"));
    has(&run.stderr, "case 3");
}

#[test]
fn an_input_for_another_command_is_pointed_there() {
    let folder = with_input(INPUT);
    folder.refuses("tilewright pack in --piece L3", "`tilewright judge boardcover2`");
    folder.refuses("tilewright judge BOARDCOVER in", "`tilewright judge boardcover2`");
    let picture = " _ _     #\n|   |    #\n|_ _|    #\n         #\n         #\n";
    folder.write("one", format!("{picture}0\n"));
    has(&folder.ok("tilewright stack one --piece 2x2"), "1 sheet");
    folder.write("two", format!("{picture}{picture}0\n"));
    folder.refuses("tilewright stack two --piece 2x2", "`tilewright judge uva12113`");
}
