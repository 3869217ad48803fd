//! `mcprules server`: the language server's messages, and the documents that they concern.

mod actions;
mod diagnostics;
mod document;
mod positions;
mod rules;

use std::collections::HashMap;

use anyhow::{Result, bail};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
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
use positions::Positions;
use rules::Rules;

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
    let validator = Validator::new(&spec)?;
    let (connection, threads) = Connection::stdio();
    let (id, client) = connection.initialize_start()?;
    let formats = client.pointer("/capabilities/textDocument/hover/contentFormat");
    let formats = formats.and_then(serde_json::Value::as_array);
    let shows_markdown = formats.is_some_and(|all| all.contains(&"markdown".into()));
    let server = Server {
        connection,
        spec: &spec,
        validator: &validator,
        rules: Rules::new(&spec, (context.builtin)(), shows_markdown)?,
        documents: HashMap::new(),
    };
    // The library's `initialize_finish` gives up unless `initialized` is the very next message.
    server.send(Response::new_ok(id, introduction()))?;
    let exit = server.serve()?;
    threads.join()?;
    Ok(exit)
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

struct Server<'a> {
    connection: Connection,
    spec: &'a Spec,
    validator: &'a Validator,
    rules: Rules<'a>,
    documents: HashMap<Uri, Document>,
}

impl Server<'_> {
    /// Fails, as the protocol has it, if the editor leaves without a shutdown.
    fn serve(mut self) -> Result<Exit> {
        let mut is_shut_down = false;
        while let Some(message) = self.next_message()? {
            match message {
                Message::Notification(it) if it.method == "exit" => break,
                Message::Request(it) if is_shut_down => {
                    let (code, cause) = (ErrorCode::InvalidRequest, "the server has shut down");
                    self.send(Response::new_err(it.id, code as i32, cause.into()))?;
                }
                Message::Request(request) => {
                    is_shut_down = request.method == "shutdown";
                    self.check_changed()?;
                    self.send(self.answer(request))?;
                }
                Message::Notification(it) => self.take(it).unwrap_or_else(output::error),
                Message::Response(_) => {}
            }
        }
        Ok(Exit::of(is_shut_down))
    }

    /// Validates only when nothing else waits, so that fast typing builds up no queue.
    fn next_message(&mut self) -> Result<Option<Message>> {
        if let Ok(message) = self.connection.receiver.try_recv() {
            return Ok(Some(message));
        }
        self.check_changed()?;
        Ok(self.connection.receiver.recv().ok())
    }

    fn send(&self, message: impl Into<Message>) -> Result<()> {
        if self.connection.sender.send(message.into()).is_err() {
            bail!("the editor has stopped listening");
        }
        Ok(())
    }

    fn publish(&self, diagnostics: PublishDiagnosticsParams) -> Result<()> {
        let method = LspNotificationMethod::TextDocumentPublishDiagnostics;
        self.send(Notification::new(method.into(), diagnostics))
    }

    fn check_changed(&mut self) -> Result<()> {
        let mut all = Vec::new();
        for document in self.documents.values_mut() {
            if document.check(self.spec, self.validator) {
                let (uri, version) = (document.uri.clone(), Some(document.version));
                let diagnostics = diagnostics::of(document, &self.rules);
                all.push(PublishDiagnosticsParams {
                    uri,
                    version,
                    diagnostics,
                });
            }
        }
        all.into_iter().try_for_each(|it| self.publish(it))
    }

    fn take(&mut self, Notification { method, params }: Notification) -> Result<()> {
        match LspNotificationMethod::from(&*method) {
            LspNotificationMethod::TextDocumentDidOpen => {
                let opened = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                (self.documents).insert(opened.uri.clone(), Document::new(opened));
            }
            LspNotificationMethod::TextDocumentDidChange => {
                let params: DidChangeTextDocumentParams = from_value(params)?;
                let uri = &params.text_document.text_document_identifier.uri;
                if let Some(document) = self.documents.get_mut(uri) {
                    document.change(params.text_document.version, params.content_changes);
                }
            }
            LspNotificationMethod::TextDocumentDidClose => {
                let uri = from_value::<DidCloseTextDocumentParams>(params)?
                    .text_document
                    .uri;
                self.documents.remove(&uri);
                let (version, diagnostics) = (None, Vec::new());
                self.publish(PublishDiagnosticsParams {
                    uri,
                    version,
                    diagnostics,
                })?;
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&self, request: Request) -> Response {
        match LspRequestMethod::from(&*request.method) {
            LspRequestMethod::Shutdown => Response::new_ok(request.id, ()),
            LspRequestMethod::TextDocumentHover => respond(request, |it| self.hover(it)),
            LspRequestMethod::TextDocumentCodeAction => respond(request, |it: CodeActionParams| {
                let document = self.documents.get(&it.text_document.uri)?;
                Some(actions::of(
                    document,
                    &it,
                    self.spec,
                    self.validator,
                    &self.rules,
                ))
            }),
            _ => {
                let cause = format!("mcprules doesn't answer `{}`", request.method);
                Response::new_err(request.id, ErrorCode::MethodNotFound as i32, cause)
            }
        }
    }

    /// Explains the rules of the findings under the cursor.
    fn hover(&self, params: HoverParams) -> Option<Hover> {
        let at = params.text_document_position_params;
        let document = self.documents.get(&at.text_document.uri)?;
        let positions = Positions::new(&document.text);
        let cursor = positions.span(lsp_types::Range::new(at.position, at.position));
        let found = Vec::from_iter(document.findings().filter(|it| it.touches(&cursor)));
        let rules = found.iter().map(|it| &*it.finding.rule);
        Some(Hover {
            range: Some(positions.range(&found.first()?.span)),
            contents: self.rules.explain(rules)?.into(),
        })
    }
}

fn respond<P: DeserializeOwned, R: Serialize>(
    request: Request,
    answer: impl Fn(P) -> R,
) -> Response {
    match from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, answer(params)),
        Err(error) => Response::new_err(
            request.id,
            ErrorCode::InvalidParams as i32,
            error.to_string(),
        ),
    }
}
