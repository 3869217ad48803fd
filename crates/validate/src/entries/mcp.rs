//! The tests that ask MCP's types.

use mcprules_model::text::{last_segment, nearest};
use mcprules_model::{Field, McpTest, McpType, McpTypes, Value, ValueType, When};

use super::fault::{Fault, RESCOPE};
use crate::versions::Versions;
use crate::wording::names;

/// A member, and the type of the object that has it.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub of: &'a McpType,
    pub name: &'a str,
    pub value: &'a Value,
}

/// Whether a test reads the kinds of a union, and not the fields of one of them.
pub(super) fn is_of_kinds(test: McpTest) -> bool {
    matches!(test, McpTest::KindDefined | McpTest::KindNotDeprecated)
}

/// Those of some versions in which a test can fail on a field or a kind. `None` if it says nothing
/// of that one in any version, so that it doesn't count as examined.
pub(super) fn failing<'a>(
    test: McpTest,
    field: &Field,
    versions: Versions<'a>,
) -> Option<Versions<'a>> {
    let (defined, deprecated) = (&field.defined, &field.deprecated);
    Some(match test {
        McpTest::Defined if defined.is_always() => return None,
        McpTest::NotDeprecated if *deprecated == When::Always(false) => return None,
        McpTest::Defined | McpTest::KindDefined => versions.lacking(Some(defined)),
        McpTest::NotDeprecated | McpTest::KindNotDeprecated => versions.having(Some(deprecated)),
        McpTest::Required => versions.filter(|it| field.is_required_in(it)),
        McpTest::Typed => versions.having(Some(defined)).lacking(Some(&field.untyped)),
        McpTest::Listed if field.words.is_empty() => return None,
        McpTest::Listed => versions,
        McpTest::Known | McpTest::ReservedKey | McpTest::OfficialExtension => versions.within(0),
    })
}

/// The fault of a member that is no field of its type, or whose value is no kind of it.
pub(super) fn of_stranger<'a>(
    test: McpTest,
    member: Member<'a>,
    versions: Versions<'a>,
) -> Option<Fault<'a>> {
    let fault = match test {
        McpTest::Known => Fault {
            on_name: true,
            ..Fault::new(versions, "{type} has no field {name}", "remove it")
                .meant(nearest(member.name, member.of.field_names()))
        },
        McpTest::KindDefined => Fault::new(versions, "{value} {lifetime}", RESCOPE),
        _ => return None,
    };
    Some(Fault {
        of: Some(member.of),
        ..fault
    })
}

/// The fault of a member with a field or a kind, for the versions in which its test is [`failing`].
pub(super) fn of_field<'a>(
    test: McpTest,
    types: &McpTypes,
    member: Member<'a>,
    field: &'a Field,
    versions: Versions<'a>,
) -> Option<Fault<'a>> {
    let mut expected = names(field.words.iter().map(String::as_str), "or");
    let (when, message, help) = match test {
        McpTest::Defined => (&field.defined, "{name} on {type} {lifetime}", RESCOPE),
        McpTest::KindDefined => (&field.defined, "{value} {lifetime}", RESCOPE),
        McpTest::NotDeprecated => (
            &field.deprecated,
            "{name} on {type} is deprecated from MCP {since}",
            RESCOPE,
        ),
        McpTest::KindNotDeprecated => (
            &field.deprecated,
            "{value} is deprecated from MCP {since}",
            RESCOPE,
        ),
        McpTest::Required => (
            if field.required.is_always() {
                &field.defined
            } else {
                &field.required
            },
            "{type} lacks {name}, which is required from MCP {since}",
            if expected.is_empty() {
                "add {name}"
            } else {
                "add {name} as {expected}"
            },
        ),
        McpTest::Typed => {
            let typing = types.typing(versions.dates().next()?).shallow();
            expected = typing.field(field, member.value).err()?.expected();
            let help = match &field.value_type {
                _ if field.list || field.map => "correct it, or remove it",
                Some(ValueType::Boolean) => "write `true` or `false`",
                Some(ValueType::Object | ValueType::Named(_)) => "write an object, such as `{}`",
                _ => "correct it, or remove it",
            };
            (&field.untyped, "{name} must be {expected}", help)
        }
        McpTest::Listed
            if !field
                .words
                .iter()
                .any(|word| member.value.as_str() == Some(word)) =>
        {
            (
                &field.defined,
                "{name} must be {expected}, but it is {value}",
                "use one of those",
            )
        }
        _ => return None,
    };
    Some(Fault {
        of: Some(member.of),
        when: Some(when),
        expected,
        on_name: matches!(test, McpTest::Defined | McpTest::NotDeprecated),
        ..Fault::new(versions, message, help)
    })
}

/// The fault of a name that is not on one of MCP's lists.
pub(super) fn of_name<'a>(
    test: McpTest,
    types: &'a McpTypes,
    name: &str,
    versions: Versions<'a>,
) -> Option<Fault<'a>> {
    const OWN_PREFIX: &str = "use a prefix of your own, such as `com.example/`";
    let fault = if test == McpTest::ReservedKey {
        let when = types.meta.get(name).map(|key| &key.defined);
        let lacking = versions.lacking(when).any()?;
        Fault {
            when,
            ..Fault::new(lacking, "MCP doesn't define the key {name}", OWN_PREFIX)
        }
    } else if types.extensions.iter().any(|official| official == name) {
        return None;
    } else {
        // The prefixes are so long that whole identifiers would all be near each other.
        let official = || types.extensions.iter().map(String::as_str);
        let near = nearest(last_segment(name), official().map(last_segment));
        let meant = official().find(|id| Some(last_segment(id)) == near);
        Fault::new(
            versions,
            "{name} is no known official extension",
            OWN_PREFIX,
        )
        .meant(meant)
    };
    Some(Fault {
        on_name: true,
        ..fault
    })
}
