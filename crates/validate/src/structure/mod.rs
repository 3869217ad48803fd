//! The stages that evaluate the spec's document schema.

mod findings;
mod resolved;
mod site;

use std::cell::RefCell;

use jsonschema::{Draft, Keyword, ValidationError};
use mcprules_model::keywords::Dialect;
use mcprules_model::{Diagnostic, FEW_FINDINGS, Owners, Path, Spec, Value, max_findings};
use rustc_hash::FxHashMap;

use crate::catalog::Catalog;
use crate::cursor::{Cursor, address};
use crate::log::{Log, Look};
use crate::tree::{Tree, with_most_errors};
use crate::versions::Versions;

/// The keyword that is added to each place in the schema that a rule owns.
const OWNER: &str = "mcprules:owner";

thread_local! {
    /// The rule and the value of each `OWNER` that the running evaluation has come to.
    static REACHED: RefCell<Vec<(usize, usize)>> = const { RefCell::new(Vec::new()) };
}

/// Always holds, and notes that its rule's part of the schema was reached.
struct Reached(usize);

impl<'i> Keyword<'i, Tree> for Reached {
    fn validate(&self, value: &'i Value) -> Result<(), ValidationError<'i>> {
        REACHED.with_borrow_mut(|reached| reached.push((self.0, address(value))));
        Ok(())
    }

    /// Only guards are evaluated this way, and a guard checks nothing.
    fn is_valid(&self, _: &'i Value) -> bool {
        true
    }
}

/// A spec's compiled document schema, with the owners of its parts.
pub(crate) struct Structure {
    compiled: jsonschema::Validator<Tree>,
    schema: Value,
    /// The index of the rule that owns each pointer.
    owners: Owners<usize>,
}

impl Structure {
    pub fn new(spec: &Spec, catalog: &Catalog) -> Result<Self, Diagnostic> {
        let mut marked = spec.schema.to_serde();
        let owners = Owners::new(spec.rules.iter().zip(0..), catalog.default_owner);
        for (pointer, index) in owners.iter() {
            if let Some(serde_json::Value::Object(owned)) = marked.pointer_mut(pointer)
                && !is_map_of_schemas(pointer)
            {
                owned.insert(OWNER.into(), index.into());
            }
        }
        let rules = spec.rules.len();
        let compiled = jsonschema::options_for::<Tree>()
            .with_draft(Draft::Draft202012)
            .should_validate_formats(true)
            .with_keyword(OWNER, move |_, rule, _| {
                let rule = rule
                    .as_u64()
                    .map(|rule| rule as usize)
                    .filter(|&rule| rule < rules);
                let rule =
                    rule.ok_or_else(|| ValidationError::schema("this keyword is reserved"))?;
                Ok(Box::new(Reached(rule)))
            })
            .build(&marked);
        Ok(Self {
            compiled: compiled.map_err(|error| unusable(spec, &error))?,
            schema: spec.schema.clone(),
            owners,
        })
    }

    /// The schema's findings on a document, and the rule and address of each value that it reached.
    /// `None` if the findings are past their limit.
    fn evaluate(&self, document: &Value) -> Option<(Vec<findings::Fact>, Vec<(usize, usize)>)> {
        let within = |limit: usize| {
            REACHED.with_borrow_mut(Vec::clear);
            // A union's parent and its variant can both report one finding.
            let errors = with_most_errors(2 * limit, || self.compiled.iter_errors(document))?;
            Some((self.facts(document, errors, 2 * limit)?, REACHED.take()))
        };
        // Finding the document's own limit takes a walk, which few documents need.
        within(FEW_FINDINGS).or_else(|| within(max_findings(document)))
    }

    /// Checks the document as it is written. `None` if the findings are past their limit.
    pub fn check<'a>(
        &self,
        catalog: &Catalog,
        scopes: Scopes<'a>,
        log: &mut Log<'a>,
    ) -> Option<()> {
        let root = Cursor::new(scopes.document);
        let (facts, mut reached) = self.evaluate(root.value)?;
        for fact in facts {
            let at = root.value.at(&fact.path).map_or(root, Cursor::new);
            log.drafts.push(fact.draft(at, scopes.at(&fact.path)));
        }
        // A value's place matters only to a trace, or where it decides among several versions.
        let (tracing, several) = (log.looks.is_some(), scopes.declared.bits.count_ones() > 1);
        reached.retain(|&(rule, _)| {
            let needs_place = tracing || (several && catalog.rules[rule].table.is_some());
            if !needs_place {
                log.look(Look {
                    rule,
                    at: root,
                    versions: scopes.declared.bits,
                });
            }
            needs_place
        });
        let reached = ByValue::new(reached);
        let mut look = |versions: Versions, rule, value| {
            let (at, versions) = (Cursor::new(value), versions.bits);
            log.look(Look { rule, at, versions });
        };
        reached.at(root.value, &mut |rule, value| {
            look(scopes.declared, rule, value)
        });
        for member in root.value.children().filter(|_| !reached.0.is_empty()) {
            reached.at(member, &mut |rule, value| {
                look(scopes.declared, rule, value)
            });
            for declaration in member.children() {
                let versions = scopes.of(declaration);
                reached.within(declaration, &mut |rule, value| look(versions, rule, value));
            }
        }
        Some(())
    }
}

/// The rules whose parts of the schema were reached, by the address of the value.
struct ByValue(FxHashMap<usize, Vec<usize>>);

impl ByValue {
    fn new(reached: Vec<(usize, usize)>) -> Self {
        let mut rules: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (rule, value) in reached {
            rules.entry(value).or_default().push(rule);
        }
        Self(rules)
    }

    fn at<'a>(&self, value: &'a Value, visit: &mut impl FnMut(usize, &'a Value)) {
        let rules = self.0.get(&address(value)).into_iter().flatten();
        rules.for_each(|&rule| visit(rule, value));
    }

    fn within<'a>(&self, value: &'a Value, visit: &mut impl FnMut(usize, &'a Value)) {
        self.at(value, visit);
        value.children().for_each(|child| self.within(child, visit));
    }
}

/// Tells which versions a place in a document is described for.
#[derive(Clone, Copy)]
pub(crate) struct Scopes<'a> {
    pub document: &'a Value,
    pub declared: Versions<'a>,
}

impl<'a> Scopes<'a> {
    fn at(self, path: &Path) -> Versions<'a> {
        let declaration = || self.document.child(path.first()?)?.child(path.get(1)?);
        declaration().map_or(self.declared, |declaration| self.of(declaration))
    }

    fn of(self, declaration: &Value) -> Versions<'a> {
        let scope = self.declared.scope_of(declaration);
        scope
            .within(self.declared.bits)
            .any()
            .unwrap_or(self.declared)
    }
}

/// Whether a pointer ends at a keyword such as `properties`, where a new member would be a name.
fn is_map_of_schemas(pointer: &str) -> bool {
    let holds_map = |segment| Dialect::Draft202012.holds_map(segment);
    (pointer.split('/')).fold(false, |in_map, segment| !in_map && holds_map(segment))
}

fn unusable(spec: &Spec, error: &ValidationError) -> Diagnostic {
    let pointer = error.instance_path().as_str();
    let message = format!(
        "the document schema is unusable at `#{pointer}`: {}",
        error.masked()
    );
    match (
        spec.files.source(&spec.layout.schema),
        Path::resolve(pointer, &spec.schema),
    ) {
        (Ok(source), Some(path)) => source.error_at(&path, message),
        _ => spec.files.error(&spec.layout.schema, message),
    }
}
