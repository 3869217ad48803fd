//! `mcprules server`: the language server's messages, and the documents that they concern.

mod actions;
mod diagnostics;
mod document;
mod positions;
mod rules;
mod transport;

use std::collections::HashMap;
use std::sync::mpsc::Receiver;

use anyhow::Result;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    CodeActionOptions, CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, Hover, HoverParams, InitializeResult, LspNotificationMethod,
    LspRequestMethod, PublishDiagnosticsParams, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind, Uri,
};
use mcprules_model::Spec;
use mcprules_validate::Validator;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::from_value;

use crate::context::{Context, Exit};
use crate::output;
use document::Document;
use positions::{range_of, span_of};
use rules::Rules;
use transport::send;

/// Run the language server on standard input and output
#[derive(clap::Args)]
#[command(after_help = "\
An editor starts it. It gives diagnostics as you type, quick fixes, fix-all, and a rule's
explanation on hover. JSON and YAML files that aren't descriptions are left alone.")]
pub(crate) struct Args {
    /// A spec folder, REV:FOLDER or REV [default: the built-in spec]
    #[arg(long)]
    spec: Option<String>,
    /// Some editors add it on their own
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Exit> {
    let spec = context.open_or_builtin(args.spec.as_deref())?;
    let server = Server {
        spec: &spec,
        validator: Validator::new(&spec)?,
        rules: Rules::new(&spec, (context.builtin.whole)())?,
        documents: HashMap::new(),
        phase: Phase::Starting,
    };
    server.serve(&transport::listen()?)
}

fn introduction() -> InitializeResult {
    let actions = CodeActionOptions {
        code_action_kinds: Some(actions::KINDS.into()),
        ..CodeActionOptions::default()
    };
    InitializeResult {
        capabilities: ServerCapabilities {
            text_document_sync: Some(TextDocumentSyncKind::Incremental.into()),
            hover_provider: Some(true.into()),
            code_action_provider: Some(actions.into()),
            ..ServerCapabilities::default()
        },
        server_info: Some(ServerInfo {
            name: "mcprules".into(),
            version: Some(env!("CARGO_PKG_VERSION").into()),
        }),
    }
}

/// Where the server is in the life that the protocol gives it.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server<'a> {
    spec: &'a Spec,
    validator: Validator,
    rules: Rules<'a>,
    documents: HashMap<Uri, Document>,
    phase: Phase,
}

impl Server<'_> {
    /// Fails, as the protocol has it, if the editor leaves without a shutdown.
    fn serve(mut self, inbox: &Receiver<Result<Vec<u8>>>) -> Result<Exit> {
        while let Some(body) = self.next_body(inbox)? {
            match transport::decode(&body)? {
                Some(Message::Request(request)) => {
                    self.check_changed()?;
                    send(self.answer(request))?;
                }
                Some(Message::Notification(it)) if it.method == "exit" => break,
                Some(Message::Notification(it)) if self.phase != Phase::Starting => {
                    self.take(it).unwrap_or_else(output::error)
                }
                _ => {}
            }
        }
        Ok(Exit::of(self.phase == Phase::ShutDown))
    }

    /// Validates only when nothing else waits, so that fast typing builds up no queue.
    fn next_body(&mut self, inbox: &Receiver<Result<Vec<u8>>>) -> Result<Option<Vec<u8>>> {
        if let Ok(body) = inbox.try_recv() {
            return body.map(Some);
        }
        self.check_changed()?;
        inbox.recv().ok().transpose()
    }

    fn check_changed(&mut self) -> Result<()> {
        for document in self.documents.values_mut() {
            if document.check(self.spec, &self.validator) {
                let diagnostics = diagnostics::of(document, &self.rules);
                publish(document.uri.clone(), Some(document.version), diagnostics)?;
            }
        }
        Ok(())
    }

    fn take(&mut self, Notification { method, params }: Notification) -> Result<()> {
        match LspNotificationMethod::from(&*method) {
            LspNotificationMethod::TextDocumentDidOpen => {
                let params: DidOpenTextDocumentParams = from_value(params)?;
                let document = Document::new(params.text_document);
                self.documents.insert(document.uri.clone(), document);
            }
            LspNotificationMethod::TextDocumentDidChange => {
                let params: DidChangeTextDocumentParams = from_value(params)?;
                let uri = &params.text_document.text_document_identifier.uri;
                if let Some(document) = self.documents.get_mut(uri) {
                    document.change(params.text_document.version, params.content_changes);
                }
            }
            LspNotificationMethod::TextDocumentDidClose => {
                let params: DidCloseTextDocumentParams = from_value(params)?;
                self.documents.remove(&params.text_document.uri);
                publish(params.text_document.uri, None, Vec::new())?;
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, request: Request) -> Response {
        let (code, cause) = match (self.phase, LspRequestMethod::from(&*request.method)) {
            (Phase::Starting, LspRequestMethod::Initialize) => {
                let formats = "/capabilities/textDocument/hover/contentFormat";
                let formats = request.params.pointer(formats).and_then(|it| it.as_array());
                self.rules.shows_markdown =
                    formats.is_some_and(|all| all.contains(&"markdown".into()));
                self.phase = Phase::Running;
                return Response::new_ok(request.id, introduction());
            }
            (Phase::Running, LspRequestMethod::Shutdown) => {
                self.phase = Phase::ShutDown;
                return Response::new_ok(request.id, ());
            }
            (Phase::Running, LspRequestMethod::TextDocumentHover) => {
                return respond(request, |it| self.hover(it));
            }
            (Phase::Running, LspRequestMethod::TextDocumentCodeAction) => {
                return respond(request, |asked: CodeActionParams| {
                    let document = self.documents.get(&asked.text_document.uri)?;
                    Some(actions::of(document, &asked, self))
                });
            }
            (Phase::Running, _) => (
                ErrorCode::MethodNotFound,
                format!("mcprules doesn't answer `{}`", request.method),
            ),
            (Phase::Starting, _) => (
                ErrorCode::ServerNotInitialized,
                "`initialize` must come first".into(),
            ),
            (Phase::ShutDown, _) => (ErrorCode::InvalidRequest, "the server has shut down".into()),
        };
        Response::new_err(request.id, code as i32, cause)
    }

    /// Explains the rules of the findings under the cursor.
    fn hover(&self, params: HoverParams) -> Option<Hover> {
        let at = params.text_document_position_params;
        let document = self.documents.get(&at.text_document.uri)?;
        let lines = document.lines();
        let cursor = span_of(&lines, lsp_types::Range::new(at.position, at.position));
        let found = Vec::from_iter(document.findings().filter(|it| it.touches(&cursor)));
        let rules = found.iter().map(|it| &*it.finding.rule);
        Some(Hover {
            range: Some(range_of(&lines, &found.first()?.span)),
            contents: self.rules.explain(rules)?.into(),
        })
    }
}

fn publish(uri: Uri, version: Option<i32>, diagnostics: Vec<lsp_types::Diagnostic>) -> Result<()> {
    let method = LspNotificationMethod::TextDocumentPublishDiagnostics;
    let params = PublishDiagnosticsParams {
        uri,
        version,
        diagnostics,
    };
    send(Notification::new(method.into(), params))
}

fn respond<P: DeserializeOwned, R: Serialize>(
    Request { id, params, .. }: Request,
    answer: impl Fn(P) -> R,
) -> Response {
    match from_value(params) {
        Ok(params) => Response::new_ok(id, answer(params)),
        Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}
