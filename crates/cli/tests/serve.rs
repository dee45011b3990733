//! The server behind the page, over plain sockets on the loopback port that it picks.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use serde_json::{Value, json};

struct Server {
    process: Child,
    address: String,
}

struct Reply {
    status: u16,
    head: String,
    body: BufReader<TcpStream>,
}

impl Server {
    fn start(arguments: &[&str]) -> Self {
        let mut process = Command::new(env!("CARGO_BIN_EXE_tilewright"))
            .args(["serve", "--port", "0"])
            .args(arguments)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        Self { process, address }
    }

    /// HTTP/1.0, so that a reply's body is simply the rest of the connection.
    fn send(&self, request: &str, headers: &str, body: &[u8]) -> Reply {
        let mut socket = TcpStream::connect(&self.address).unwrap();
        let head = format!("{request} HTTP/1.0\r\n{headers}\r\n\r\n");
        socket.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let (mut head, mut body) = (String::new(), BufReader::new(socket));
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(body.read_line(&mut head).unwrap(), 0, "no reply to {request}");
        }
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }

    fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.address), b"")
    }

    fn post(&self, route: &str, body: impl ToString) -> Reply {
        let body = body.to_string();
        let headers = format!("Host: {}\r\nContent-Length: {}", self.address, body.len());
        self.send(&format!("POST /api/{route}"), &headers, body.as_bytes())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Reply {
    fn text(mut self) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        text
    }

    /// The next line of JSON that passes a test.
    fn next(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let lines = self.body.by_ref().lines();
        lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).find(wanted).unwrap()
    }

    fn last(mut self) -> Value {
        self.next(|line| line["done"] != false)
    }

    #[track_caller]
    fn assert_refused(self, status: u16, cause: &str) {
        let (found, error) = (self.status, self.last()["error"].to_string());
        assert!(found == status && error.contains(cause), "{found}: {error}");
    }
}

fn question(command: &str, size: &str, piece: &str) -> Value {
    json!({ "command": command, "puzzle": { "board": { "size": size }, "piece": [{ "name": piece }] } })
}

/// A packing that no search proves.
fn endless() -> Value {
    question("pack", "41x41", "W5")
}

#[test]
fn every_file_of_the_page_is_inside_the_binary() {
    let server = Server::start(&[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert!(server.get("/").head.contains("content-security-policy: default-src 'self'"));
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../page/web")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if !name.ends_with(".d.ts") {
            assert_eq!(server.get(&format!("/{name}")).text(), fs::read_to_string(&path).unwrap());
        }
    }
}

#[test]
fn the_page_starts_with_the_examples_and_the_given_puzzle() {
    let start =
        Server::start(&["--board", "6x10", "--set", "pentominoes"]).get("/api/start").last();
    assert_eq!(start["opened"]["command"], "tile");
    assert_eq!(start["opened"]["puzzle"]["piece"], start["sets"]["pentominoes"]["piece"]);
    assert_eq!(start["examples"][0]["command"], "pack");
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&[]);
    let with = |headers: &str| server.send("GET /api/start", headers, b"");
    for host in ["Host: example.test", "Host: localhost.example.test:80", "Accept: */*"] {
        with(host).assert_refused(403, "Host");
    }
    for origin in ["http://example.test", "null", "http://localhost:2", "https://localhost:1"] {
        with(&format!("Host: localhost:1\r\nOrigin: {origin}")).assert_refused(403, "Origin");
    }
    assert_eq!(with("Host: localhost:1\r\nOrigin: http://localhost:1").status, 200);
}

#[test]
fn a_bad_request_gets_its_cause_and_leaves_the_server_running() {
    let server = Server::start(&[]);
    let huge = format!("Host: {}\r\nContent-Length: {}", server.address, (64 << 20) + 1);
    server.send("POST /api/open", &huge, b"").assert_refused(413, "64 MiB");
    server.post("solve", "{").assert_refused(400, "EOF");
    server.post("solve", question("fold", "2x2", "T4")).assert_refused(400, "fold");
    server.post("solve", question("pack", "2x2", "T9")).assert_refused(400, "T9");
    server.post("solve", question("pack", "9999x9999", "T4")).assert_refused(400, "4 million");
    let mut backwards = question("pack", "2x2", "T4");
    backwards["time_limit"] = json!(-1);
    server.post("solve", backwards).assert_refused(400, "time_limit");
    server.post("open?problem=x", "..").assert_refused(400, "problem");
    server.post("open?name=room.txt", "..\n...").assert_refused(400, "room.txt:2");
    server.get("/api/solve").assert_refused(405, "method");
    assert!(server.post("solve", question("stack", "2x2", "T4")).last()["error"].is_string());
    assert_eq!(server.post("solve", question("pack", "4x4", "T4")).last()["answer"]["value"], 4);
}

#[test]
fn no_request_reaches_a_file() {
    let server = Server::start(&[]);
    let folder = env!("CARGO_TARGET_TMPDIR");
    let path = format!("{folder}/served-set.txt");
    fs::write(&path, "AAB\nABB\n").unwrap();
    for route in
        ["/../Cargo.toml", "/Cargo.toml", "/web/main.js", "/../browser/harness.js", "/types.d.ts"]
    {
        server.get(route).assert_refused(404, "no such page");
    }
    let puzzle = json!({ "board": { "size": "2x3" }, "set": path });
    server.post("solve", json!({ "command": "pack", "puzzle": puzzle })).assert_refused(400, "set");
    server.post("solve", question("pack", "2x3", &path)).assert_refused(400, "piece");
    server.post("open?name=Cargo.toml", "").assert_refused(400, "Cargo.toml");
}

#[test]
fn a_file_opens_and_saves_again() {
    let server = Server::start(&[]);
    let bare = server.post("open?name=room.csv&free=0&solid=1", "0,1\n0,0\n").last();
    assert_eq!(bare["puzzle"]["board"]["shape"], json!([".#", ".."]));
    assert!(bare["puzzle"]["piece"].is_null());

    let puzzle = &question("pack", "4x4", "T4")["puzzle"];
    let saved = server.post("save", json!({ "format": "toml", "puzzle": puzzle })).text();
    assert_eq!(server.post("open", saved).last()["puzzle"]["piece"][0]["name"], "T4");
    let picture = server.post("save", json!({ "format": "svg", "puzzle": puzzle }));
    assert!(picture.text().starts_with("<svg"));
}

#[test]
fn a_board_with_no_pieces_opens_and_is_drawn_but_is_not_solved() {
    let server = Server::start(&[]);
    for size in ["3x4", "1.2x0.8m", "2x3x4m"] {
        let puzzle = json!({ "board": { "size": size } });
        let opened = server.post("open", &puzzle).last();
        assert_eq!(opened["puzzle"], json!({ "version": 1, "board": { "size": size } }));
        let asked = json!({ "command": "pack", "puzzle": puzzle });
        server.post("solve", asked).assert_refused(400, "no pieces");
    }
}

#[test]
fn a_room_with_no_pieces_is_drawn() {
    let server = Server::start(&[]);
    for size in ["3x4", "1.2x0.8m", "2x3x4m"] {
        let saving = json!({ "format": "svg", "puzzle": { "board": { "size": size } } });
        let picture = server.post("save", saving).text();
        assert!(picture.starts_with("<svg") && !picture.contains("1x1"), "{picture}");
    }
}

#[test]
fn a_refusal_names_its_key_and_its_piece() {
    let server = Server::start(&[]);
    let puzzle = json!({ "board": { "size": "2x3m" }, "piece": [{ "name": "a", "size": "1x" }] });
    let refusal = server.post("solve", json!({ "command": "pack", "puzzle": puzzle })).last();
    assert_eq!([&refusal["key"], &refusal["piece"]], ["piece.size", "a"]);
    let plain = server.post("solve", "{").last();
    assert_eq!(Vec::from_iter(plain.as_object().unwrap().keys()), ["error"]);
}

#[test]
fn keys_that_an_export_would_refuse_or_change_open_as_they_were_saved() {
    let server = Server::start(&[]);
    let domino = json!({ "name": "two \"#\"\n", "shape": ["##"], "count": 1, "min_count": 2 });
    let boxes = |size: &str| json!({ "board": { "size": "12x8" }, "piece": [{ "name": "a", "size": size }] });
    for (command, puzzle) in [
        ("tile", json!({ "board": { "shape": ["..?", "#.."] } })),
        ("count", json!({ "board": { "shape": ["##"] }, "piece": [domino] })),
        ("pack", json!({ "board": { "shape": [".."], "later": 0.5 }, "rule": { "of": [1, 2] } })),
        ("stack", json!({ "picture": { "edges": [" _ ", "|  "] } })),
        ("fit", json!({ "fit": {} })),
        ("pack", boxes("4x")),
        ("pack", boxes("4x3")),
    ] {
        let saving = json!({ "format": "toml", "command": command, "puzzle": puzzle });
        let opened = server.post("open", server.post("save", saving).text()).last();
        assert_eq!((&opened["puzzle"], &opened["command"]), (&puzzle, &json!(command)));
        assert_eq!(opened["is_told"], true);
    }
    let save = |puzzle| server.post("save", json!({ "format": "toml", "puzzle": puzzle }));
    let wrong = save(boxes("4x")).text();
    server.post("open?strict=true", wrong).assert_refused(400, "expected a size");
    assert!(!save(json!({ "board": "2x2", "gap": null })).text().contains("gap"));
    save(json!([])).assert_refused(400, "must be an object");
}

#[test]
fn a_bare_file_opens_as_a_picture_only_if_it_looks_like_one() {
    let server = Server::start(&[]);
    let open = |text: &str| server.post("open?picture=true", text);
    for picture in ["AAB\nCCB\n", "1,1,2\n3,3,2\n", " _\n|_|\n", "+---+\n|   |\n+---+\n"] {
        assert_eq!(open(picture).last()["command"], "stack", "{picture}");
    }
    for other in [
        "milk\neggs\nrice\n",
        "Shopping\nbread\ncoffee\n",
        "milk,1\neggs,1\nrice,1\n",
        "- milk\n- eggs\n",
        "| milk | 2 |\n|------|---|\n| eggs | 6 |\n",
        "0,0,0\n1,1,0\n",
        "x,,x\nx,,x\n",
    ] {
        assert_eq!(open(other).status, 400, "{other}");
    }
}

#[test]
fn an_answer_opens_and_a_count_says_why_not() {
    let server = Server::start(&[]);
    let answer = &server.post("solve", question("pack", "4x4", "T4")).last()["answer"];
    assert_eq!(&server.post("open", answer).last()["answer"], answer);
    let count = &server.post("solve", question("count", "4x4", "T4")).last()["count"];
    server.post("open", count).assert_refused(400, "it is a count");
}

#[test]
fn tilings_are_listed_and_counted() {
    let server = Server::start(&[]);
    let mut several = question("tile", "2x4", "1x2");
    several["solutions"] = json!(3);
    let answer = &server.post("solve", several).last()["answer"];
    assert_eq!(answer["alternatives"].as_array().unwrap().len(), 2);
    assert_eq!(server.post("solve", question("count", "2x4", "1x2")).last()["count"]["count"], "5");
}

#[test]
fn stop_keeps_the_best_packing() {
    let server = Server::start(&[]);
    let mut search = server.post("solve", endless());
    let job = search.next(|_| true)["job"].clone();
    let seen = search.next(|line| line["answer"]["value"].as_u64() > Some(0));
    assert_eq!(server.post("stop", json!({ "job": job })).last()["running"], true);
    let answer = &search.last()["answer"];
    assert_eq!(answer["stopped_by"], "cancelled");
    assert!(answer["value"].as_u64() >= seen["answer"]["value"].as_u64());
}

#[test]
fn jobs_are_capped_and_end_when_their_page_goes() {
    let server = Server::start(&[]);
    let mut searches = Vec::from([(); 4].map(|()| server.post("solve", endless())));
    server.post("solve", endless()).assert_refused(429, "4 jobs");
    drop(searches.pop());
    let admitted = (0..3000).any(|_| {
        thread::sleep(std::time::Duration::from_millis(20));
        server.post("open", "..").status == 200
    });
    assert!(admitted, "the search outlived its connection");
}

#[test]
fn the_library_reads_every_size_and_keeps_the_users_units() {
    let server = Server::start(&[]);
    for (size, sides) in
        [("1.2x0.8m x 60cm", [120.0, 80.0, 60.0]), ("0,8x0,6x0,6m", [0.8, 0.6, 0.6])]
    {
        let asked = json!({ "command": "pack", "puzzle": { "board": { "size": size } } });
        let read = &server.post("show", asked).last()["rooms"][0]["size"];
        assert!(
            (0..3).all(|axis| (read[axis].as_f64().unwrap() - sides[axis]).abs() < 1e-9),
            "{read}"
        );
    }
    let sizes = ["40x30cm", "23 7/8x3/4in", "0.5mx200mm", "0.1250x0.250m"];
    let piece = sizes.map(|size| json!({ "name": size, "size": size }));
    let puzzle = json!({ "board": { "size": "1.2x0.8m" }, "gap": "3mm", "piece": piece });
    let saved = server.post("save", json!({ "format": "toml", "puzzle": puzzle })).text();
    for opened in [server.post("open", &puzzle).last(), server.post("open", saved).last()] {
        assert_eq!(
            [&opened["puzzle"]["piece"], &opened["puzzle"]["gap"]],
            [&puzzle["piece"], &puzzle["gap"]]
        );
    }
}

#[test]
fn a_table_opens_as_parts_and_their_plan_comes_with_its_words() {
    let server = Server::start(&[]);
    let table = "Part;Length (cm);Width (cm);Qty;Grain\ndoor;60;40,5;15;yes\n";
    let parts = &server.post("open?name=list.csv", table).last()["parts"];
    let door = json!({ "name": "door", "size": "60x40.5cm", "count": 15, "orient": "fixed" });
    assert_eq!(*parts, json!([door]));
    assert_eq!(server.post("open?parts=true", "door\t60\t40\n").last()["key"], "header");

    let puzzle =
        json!({ "board": { "size": "2440x1220mm" }, "cuts": "guillotine", "piece": parts });
    let last = server.post("solve", json!({ "command": "pack", "puzzle": puzzle })).last();
    assert_eq!(last["view"]["summary"]["result"], "12 of 15 pieces on 1 board");
    let cuts = last["view"]["rooms"][0]["cuts"].as_array().unwrap();
    assert_eq!(cuts.len(), last["answer"]["cuts"].as_array().unwrap().len());
    for (format, start) in [("pdf", "%PDF"), ("csv", "number,piece"), ("cuts", "board,kind,cut")] {
        let saving = json!({ "format": format, "puzzle": puzzle, "answer": last["answer"] });
        assert!(server.post("save", saving).body.fill_buf().unwrap().starts_with(start.as_bytes()));
    }
}

#[test]
fn weights_come_only_where_a_colouring_is_the_reason() {
    let server = Server::start(&[]);
    let has_weights = |puzzle| {
        let last = server.post("solve", json!({ "command": "tile", "puzzle": puzzle })).last();
        assert_eq!(last["answer"]["status"], "impossible");
        last["answer"]["certificate"].is_object()
    };
    assert!(!has_weights(json!({ "board": "6x11", "set": "pentominoes" })));
    assert!(has_weights(json!({ "board": ["#...", "....", "....", "...#"], "pieces": ["I2"] })));
}
