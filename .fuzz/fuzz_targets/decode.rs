//! Both decoders: every span lies in the text, and what is decoded survives being written again.

#![no_main]

use mcprules::Source;
use mcprules::model::{Path, Syntax};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.json", "a.yaml"] {
        let source = Source::new(name, bytes);
        let value = match source.decode() {
            Ok(document) => document.value,
            Err(error) => {
                assert!(source.text.get(error.span.clone()).is_some());
                source.decode_error(error);
                continue;
            }
        };
        let members = value
            .members()
            .map(|(name, _)| Path::default().join(name).join(0));
        for place in source.locate(&members.collect::<Vec<_>>()) {
            assert!(source.text.get(place.value).is_some());
        }
        for (name, syntax) in [("b.json", Syntax::Json), ("b.yaml", Syntax::Yaml)] {
            let mut written = Vec::new();
            mcprules::views::write(&mut written, syntax, &value).unwrap();
            assert_eq!(Source::new(name, written).decode().unwrap().value, value);
        }
    }
});
