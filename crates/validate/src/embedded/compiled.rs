//! Asks the library about a value, whether its schema was compiled alone or in a bundle.

use std::borrow::Cow;

use jsonschema::Validator;
use mcprules_model::{Object, Value};

use crate::failure::KeywordError;
use crate::tree::Tree;

#[derive(Clone, Copy)]
pub(super) struct Compiled<'c> {
    pub validator: &'c Validator<Tree>,
    /// The schema's property, if the validator is that of a bundle.
    pub property: Option<&'c str>,
}

impl<'c> Compiled<'c> {
    pub fn alone(validator: &'c Validator<Tree>) -> Self {
        let property = None;
        Self {
            validator,
            property,
        }
    }

    /// What the validator is to be given for a value.
    fn instance(self, value: &Value) -> Cow<'_, Value> {
        match self.property {
            Some(name) => Cow::Owned(Object::from_iter([(name, value.clone())]).into()),
            None => Cow::Borrowed(value),
        }
    }

    pub fn accepts(self, value: &Value) -> bool {
        self.validator.is_valid(&self.instance(value))
    }

    /// Visits a value's errors, until `visit` gives `None`.
    pub fn each_error<'v>(
        self,
        value: &'v Value,
        mut visit: impl FnMut(KeywordError<'v, '_>) -> Option<()>,
    ) -> Option<()> {
        // In a bundle, each pointer starts with the way to the property.
        let to_value = self.property.map_or(0, |name| "/".len() + name.len());
        let to_schema = self.property.map_or(0, |_| "/properties".len() + to_value);
        let instance = self.instance(value);
        self.validator.iter_errors(&instance).try_for_each(|error| {
            let keyword = error.schema_path().as_str().get(to_schema..)?;
            let pointer = error.instance_path().as_str().get(to_value..)?;
            visit(KeywordError::at(error.kind(), keyword, pointer, value))
        })
    }
}
