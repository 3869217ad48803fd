//! Talks to `mcprules server` as an editor does.

// The tests and the benchmark each use their own part of this module.
#![allow(dead_code)]

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};

pub struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    version: u32,
}

impl Editor {
    /// Starts a server in a folder, and gives what it says of itself.
    pub fn start(folder: &Path, options: &[&str], capabilities: Value) -> (Self, Value) {
        let mut command = crate::common::command(folder);
        let mut server = command.arg("server").args(options).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self {
            server,
            output,
            version: 0,
        };
        let answer = editor.ask(
            "initialize",
            json!({"processId": null, "rootUri": null, "capabilities": capabilities}),
        );
        editor.tell("initialized", json!({}));
        (editor, answer["result"].clone())
    }

    fn send(&mut self, message: Value) {
        let (text, input) = (message.to_string(), self.server.stdin.as_mut().unwrap());
        let frame = format!("Content-Length: {}\r\n\r\n{text}", text.len());
        input.write_all(frame.as_bytes()).unwrap();
    }

    pub fn receive(&mut self) -> Value {
        let lines = self.output.by_ref().lines().map(Result::unwrap);
        let header = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        let length = header
            .first()
            .expect("the server has ended")
            .strip_prefix("Content-Length: ");
        let mut body = vec![0; length.unwrap().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    /// The response to a request. Fails if the server has anything to say before it.
    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}));
        let response = self.receive();
        assert_eq!(response["id"], method, "{response}");
        response
    }

    pub fn open(&mut self, uri: &str, text: &str) -> &mut Self {
        self.version += 1;
        let item = json!({"uri": uri, "languageId": "yaml", "version": self.version, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": item}));
        self
    }

    pub fn change(&mut self, uri: &str, changes: Value) -> &mut Self {
        self.version += 1;
        let document = json!({"uri": uri, "version": self.version});
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
        self
    }

    /// Waits for the diagnostics of the last text that was sent.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        loop {
            let mut params = self.receive()["params"].take();
            if params["version"] == self.version {
                return serde_json::from_value(params["diagnostics"].take()).unwrap();
            }
        }
    }

    /// Closes the server's input, and gives its exit status.
    pub fn leave(mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

/// From one line and UTF-16 column to another.
pub fn range([first, start]: [usize; 2], [last, end]: [usize; 2]) -> Value {
    json!({"start": {"line": first, "character": start}, "end": {"line": last, "character": end}})
}
