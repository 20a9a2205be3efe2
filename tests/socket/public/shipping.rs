use super::*;
use crate::support::installed;

#[test]
fn the_systemd_unit_passes_systemd_analyze() {
    if installed("systemd-analyze") {
        // It checks that the program exists.
        let unit = include_str!("../../../deploy/undead-harvest.service")
            .replace("=/usr/local/bin/undead-harvest", concat!("=", env!("CARGO_BIN_EXE_undead-harvest")));
        let home = Home::new();
        home.write("undead-harvest.service", unit);
        let output =
            Command::new("systemd-analyze").arg("verify").arg(home.path("undead-harvest.service")).output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("undead-harvest.service"),
            "{output:?}"
        );
    }
}

#[test]
fn bash_completes_subcommands_even_where_the_config_is_broken() {
    let home = Home::new().set("no_such_key", 1);
    home.write("completions", home.run(&["completions", "bash"]).stdout);
    let script = ". ./completions; COMP_WORDS=(undead-harvest admin rese); COMP_CWORD=2; \
                  $(complete -p undead-harvest | sed 's/.* -F //; s/ .*//') undead-harvest rese admin; echo $COMPREPLY";
    assert_eq!(
        Command::new("bash").args(["-c", script]).current_dir(home.path("")).output().unwrap().stdout,
        b"reset-password\n"
    );
}

#[test]
fn a_port_that_is_taken_is_named_with_its_key() {
    let server = with_web().start();
    let printed = failure(&Home::new().set("web.listen", server.web().to_string()), "", 1);
    assert!(printed.contains(&server.web().to_string()) && printed.contains("`web.listen`"), "{printed}");
    assert_eq!(Home::new().set("web.listen", "Off").start().ready.len(), 1);
}
