//! Whether rbx-dom sees the same tree in two files.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rbx_dom_weak::types::{ContentType, Ref, Variant};
use rbx_dom_weak::{Instance, WeakDom};
use rbx_reflection::{PropertyKind, PropertySerialization};

#[derive(Default)]
pub struct Findings {
    properties: usize,
    /// Properties that only the copy has, at their class's default or at zero if none is known.
    filled: usize,
    /// Counts of the differences that come from how the crates read, by cause.
    explained: BTreeMap<&'static str, usize>,
    /// Each is `Class.Property`, or "tree".
    different: BTreeSet<String>,
}

impl Findings {
    pub fn to_json(&self) -> String {
        format!(
            r#"{{"properties": {}, "filled": {}, "explained": {:?}, "different": {:?}}}"#,
            self.properties,
            self.filled,
            self.explained,
            Vec::from_iter(&self.different)
        )
    }
}

struct Side<'a> {
    instances: Vec<&'a Instance>,
    numbers: HashMap<Ref, usize>,
}

impl<'a> Side<'a> {
    fn new(dom: &'a WeakDom) -> Self {
        let instances: Vec<_> = dom.descendants().collect();
        let numbers = instances.iter().map(|i| i.referent()).zip(0..).collect();
        Self { instances, numbers }
    }

    /// Text that is equal for equal values. The binary encoding has one string type, and XML one
    /// tag for integers and BrickColors, so the crates' types differ where they lack a schema.
    fn spell(&self, value: &Variant) -> String {
        let bytes = |bytes: &[u8]| bytes.escape_ascii().to_string();
        match value {
            Variant::String(text) => bytes(text.as_bytes()),
            Variant::ContentId(id) => bytes(id.as_str().as_bytes()),
            Variant::BinaryString(blob) => bytes(blob.as_ref()),
            Variant::SharedString(blob) => bytes(blob.data()),
            Variant::NetAssetRef(blob) => bytes(blob.data()),
            Variant::Int32(number) => number.to_string(),
            Variant::BrickColor(color) => (*color as u16).to_string(),
            Variant::Ref(target) => format!("{:?}", self.numbers.get(target)),
            Variant::Content(content) => match content.value() {
                ContentType::Uri(uri) => bytes(uri.as_bytes()),
                ContentType::Object(target) => format!("{:?}", self.numbers.get(target)),
                _ => String::new(),
            },
            other => format!("{other:?}"),
        }
    }
}

fn is_never_saved(class: &str, property: &str) -> bool {
    let database = rbx_reflection_database::get_bundled();
    let classes = database.classes.get(class).into_iter();
    classes
        .flat_map(|class| database.superclasses_iter(class))
        .filter_map(|class| class.properties.get(property))
        .any(|property| {
            matches!(
                property.kind,
                PropertyKind::Canonical {
                    serialization: PropertySerialization::DoesNotSerialize
                }
            )
        })
}

/// Why the crates see two values where Studio sees one.
fn explain(
    class: &str,
    name: &str,
    old: Option<&Variant>,
    new: Option<&Variant>,
) -> Option<&'static str> {
    match (old, new) {
        (None, _) | (_, None) => {
            is_never_saved(class, name).then_some("rbx_binary drops retired properties")
        }
        (Some(Variant::Color3(a)), Some(Variant::Color3(b))) => {
            [(a.r, b.r), (a.g, b.g), (a.b, b.b)]
                .iter()
                .all(|(a, b)| a.to_bits().abs_diff(b.to_bits()) <= 1)
                .then_some("rbx_xml unpacks a Color3 one bit differently from Studio")
        }
        (Some(Variant::String(a)), Some(Variant::String(b))) => {
            if a.chars().eq(b.bytes().map(char::from)) {
                return Some("rbx_xml reads Studio's &#N; as a character, not a byte");
            }
            (*a == b.replace("\r\n", "\n").replace('\r', "\n"))
                .then_some("rbx_xml turns the original's CR into LF")
        }
        (Some(Variant::Font(a)), Some(Variant::Font(b))) => (*a == Default::default()
            && b.family.is_empty())
        .then_some("rbx_xml reads an empty Font as a default one"),
        (Some(Variant::BinaryString(_)), Some(Variant::Attributes(_))) => {
            Some("the crates cannot decode an attribute that holds an instance")
        }
        _ => None,
    }
}

pub fn compare(original: &WeakDom, copy: &WeakDom) -> Findings {
    let database = rbx_reflection_database::get_bundled();
    let (old_side, new_side) = (Side::new(original), Side::new(copy));
    let mut findings = Findings::default();
    // The walk is breadth first, so equal child counts all along it mean equal trees.
    for (old, new) in old_side.instances.iter().zip(&new_side.instances) {
        if (old.class, &old.name, old.children().len())
            != (new.class, &new.name, new.children().len())
        {
            findings.different.insert("tree".into());
            break;
        }
        let class = database.classes.get(old.class.as_str());
        let added = new
            .properties
            .keys()
            .filter(|name| !old.properties.contains_key(name));
        for name in old.properties.keys().chain(added) {
            let (before, after) = (old.properties.get(name), new.properties.get(name));
            let default = || class.and_then(|class| database.find_default_property(class, name));
            let expected = before.or_else(default).map(|value| old_side.spell(value));
            if expected.is_none() || expected == after.map(|value| new_side.spell(value)) {
                match before {
                    Some(_) => findings.properties += 1,
                    None => findings.filled += 1,
                }
            } else if let Some(cause) = explain(&old.class, name, before, after) {
                *findings.explained.entry(cause).or_default() += 1;
            } else if findings.different.insert(format!("{}.{name}", old.class)) {
                let short = |value| format!("{value:?}").chars().take(200).collect::<String>();
                eprintln!(
                    "{}.{name}: {} became {}",
                    old.class,
                    short(before),
                    short(after)
                );
            }
        }
    }
    findings
}
