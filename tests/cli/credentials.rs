//! `tdr fetch` shows and stores no password or token.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;

use crate::{Folder, Run, assert_has};

/// Starts a server that gives every request this status, and repeats its first line in the body.
fn server(status: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            let head = "WWW-Authenticate: Basic\r\nContent-Type: text/plain\r\nConnection: close";
            let _ = write!(stream, "HTTP/1.1 {status}\r\n{head}\r\n\r\n{:?}\n", request.first());
        }
    });
    address
}

fn fetch(folder: &Folder, url: &str) -> Command {
    let mut command = folder.command("tdr fetch main --url");
    command.arg(url).env("GIT_CONFIG_GLOBAL", folder.path("settings")).env("no_proxy", "*");
    command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_ALLOW_PROTOCOL", "http");
    command.env("GIT_TERMINAL_PROMPT", "0").env("GIT_ASKPASS", "");
    command
}

#[track_caller]
fn failure_without_secret(command: &mut Command, status: i32) -> String {
    let errors = Run::of(command).failure(status);
    assert!(!errors.contains("s3cret"), "{errors}");
    errors
}

#[test]
fn a_failure_names_the_repository_without_its_credentials() {
    let folder = Folder::new();
    for host in ["401 Unauthorized", "404 Not Found", "500 Broken"].map(server) {
        for (user, query, shown) in [
            ("me:s3cret@", "", "***@HOST/r.git"),
            ("s3cret@", "", "***@HOST/r.git"),
            ("s3cret:x-oauth-basic@", "", "***@HOST/r.git"),
            ("me:a%40s3cret%2F@", "", "***@HOST/r.git"),
            ("", "?token=s3cret", "HOST/r.git?***"),
            ("", "?a=1&token=s3cret&b=2", "HOST/r.git?***"),
            ("", "?mail=me@home&token=s3cret", "***@?***"),
            ("", "#s3cret", "HOST/r.git?***"),
        ] {
            let mut command = fetch(&folder, &format!("http://{user}{host}/r.git{query}"));
            let errors = failure_without_secret(command.env("GIT_TRACE", "1"), 1);
            assert_has(&errors, &format!("fetch from `http://{}`", shown.replace("HOST", &host)));
        }
    }
}

#[test]
fn a_malformed_url_keeps_its_secret() {
    let folder = Folder::new();
    for user in ["me:s3cret/s3cret", "me:s3cret@s3cret", "me:s3cret s3cret", "me:s3cret?s3cret"] {
        for scheme in ["https://", "htps://", "ssh://", "https:/", ""] {
            // With no protocol allowed, git contacts nobody.
            let mut command = fetch(&folder, &format!("{scheme}{user}@127.0.0.1/r.git"));
            command.env("GIT_ALLOW_PROTOCOL", "none").env("GIT_TRACE", "1");
            assert_has(&failure_without_secret(&mut command, 1), "cannot fetch from");
        }
    }
}

#[test]
fn a_token_from_the_settings_of_git_is_hidden() {
    let host = server("401 Unauthorized");
    let settings = format!("[url \"http://s3cret@{host}/\"]\ninsteadOf = http://{host}/\n");
    let folder = Folder::new().with("settings", settings);
    let errors = failure_without_secret(&mut fetch(&folder, &format!("http://{host}/r.git")), 1);
    assert_has(&errors, &format!("'http://***@{host}'"));
}

#[test]
fn a_url_in_the_wrong_place_is_not_repeated() {
    for words in ["fetch ", "fetch 22 ", "fetch 22 --uri=", "fetch 22 -- --url=", ""] {
        let line = format!("tdr {words}https://me:s3cret@127.0.0.1/r.git");
        failure_without_secret(&mut Folder::new().command(&line), 2);
    }
}

#[cfg(unix)]
#[test]
fn a_run_that_is_killed_leaves_no_password() {
    use std::os::unix::fs::PermissionsExt;

    // This git kills tdr as the last step begins.
    let script = "#!/bin/sh\ncase $* in *rev-parse*) exec kill -KILL $PPID ;; esac\n\
                  PATH=${PATH#*:} exec git \"$@\"\n";
    let folder = Folder::new().with("bin/git", script).with("r.git/a.td", "");
    folder.set_mode("bin/git", 0o755);
    let commit = "-c user.name=T -c user.email=t@example.invalid commit --quiet --message first";
    for line in ["init --quiet --initial-branch main", "add a.td", commit] {
        folder.run(&format!("git -C r.git {line}")).success();
    }
    let url = "http://me:s3cret@127.0.0.1/";
    let settings = format!("[url \"{}\"]\ninsteadOf = {url}\n", folder.path("").display());
    let folder = folder.with("settings", settings);
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = fetch(&folder, &format!("{url}r.git"));
    assert_eq!(Run::of(command.env("PATH", path).env("GIT_ALLOW_PROTOCOL", "file")).status, None);
    assert!(folder.path("home/fetched/partial/files/a.td").exists());
    assert_eq!(folder.run("grep -r s3cret home").failure(1), "");
    let mode = folder.path("home/fetched/partial").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o700);
}
