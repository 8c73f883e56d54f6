//! How a WIT type is written: as a TypeScript type, and as the shape in `wire.ts` that checks and converts its values.

use anyhow::{Context as _, Result, bail};
use heck::{ToLowerCamelCase as _, ToUpperCamelCase as _};
use wit_parser::{Docs, InterfaceId, Resolve, Type, TypeDef, TypeDefKind, TypeOwner};

#[derive(Clone, Copy)]
pub struct Spelling<'a>(pub &'a Resolve);

/// Returns a doc comment with its line break, or nothing.
pub fn comment(docs: &Docs, indent: &str) -> String {
    let Some(text) = docs.contents.as_deref().map(|text| text.replace("*/", "*\\/")) else { return String::new() };
    format!("{indent}/** {} */\n", text.lines().collect::<Vec<_>>().join(&format!("\n{indent} * ")))
}

impl<'a> Spelling<'a> {
    pub fn interface(self, id: InterfaceId) -> Result<&'a str> {
        self.0.interfaces[id].name.as_deref().context("an interface has no name")
    }

    /// Returns what a type is made of, unless it is a primitive.
    pub fn kind_of(self, kind: Type) -> Option<&'a TypeDefKind> {
        if let Type::Id(id) = kind { Some(&self.0.types[id].kind) } else { None }
    }

    /// Declares a named type.
    pub fn declaration(self, name: &str, definition: &TypeDef) -> Result<String> {
        let line = |docs: &Docs, text: String| format!("{}  {text}\n", comment(docs, "  "));
        let interface = |lines: Vec<String>| format!("export interface {name} {{\n{}}}", lines.concat());
        let union = |lines: Vec<String>| format!("export type {name} =\n{}", lines.concat().trim_end());
        Ok(match &definition.kind {
            TypeDefKind::Record(record) => interface(each(&record.fields, |field| {
                Ok(line(&field.docs, format!("{}: {}", field.name.to_lower_camel_case(), self.type_of(field.ty)?)))
            })?),
            TypeDefKind::Flags(flags) => interface(each(&flags.flags, |flag| {
                Ok(line(&flag.docs, format!("{}?: boolean", flag.name.to_lower_camel_case())))
            })?),
            TypeDefKind::Enum(it) => union(each(&it.cases, |case| Ok(line(&case.docs, format!("| '{}'", case.name))))?),
            TypeDefKind::Variant(variant) => union(each(&variant.cases, |case| {
                Ok(line(&case.docs, format!("| {}", self.type_of_case(&case.name, case.ty)?)))
            })?),
            kind => format!("export type {name} = {}", self.type_of_kind(kind)?),
        })
    }

    pub fn type_of(self, kind: Type) -> Result<String> {
        let Type::Id(id) = kind else {
            return Ok(match primitive(kind)? {
                name @ ("boolean" | "string") => name.to_owned(),
                _ => "number".to_owned(),
            });
        };
        let definition = &self.0.types[id];
        definition.name.as_ref().map_or_else(|| self.type_of_kind(&definition.kind), |it| Ok(it.to_upper_camel_case()))
    }

    fn type_of_kind(self, kind: &TypeDefKind) -> Result<String> {
        Ok(match kind {
            TypeDefKind::Type(inner) => self.type_of(*inner)?,
            TypeDefKind::List(Type::U8) => "Uint8Array".to_owned(),
            TypeDefKind::List(item) => match self.type_of(*item)? {
                union if union.contains('|') => format!("({union})[]"),
                item => format!("{item}[]"),
            },
            TypeDefKind::Option(inner) => format!("{} | null", self.type_of(*inner)?),
            TypeDefKind::Tuple(tuple) => format!("[{}]", each(&tuple.types, |&it| self.type_of(it))?.join(", ")),
            TypeDefKind::Result(it) => {
                format!("{} | {}", self.type_of_case("ok", it.ok)?, self.type_of_case("err", it.err)?)
            }
            _ => bail!("the TypeScript SDK has no form for a {}", kind.as_str()),
        })
    }

    fn type_of_case(self, tag: &str, payload: Option<Type>) -> Result<String> {
        Ok(match payload {
            Some(payload) => format!("{{ tag: '{tag}', val: {} }}", self.type_of(payload)?),
            None => format!("{{ tag: '{tag}' }}"),
        })
    }

    pub fn shape_of(self, kind: Type) -> Result<String> {
        let Type::Id(id) = kind else { return Ok(format!("wire.{}", primitive(kind)?)) };
        let definition = &self.0.types[id];
        match (&definition.name, &definition.kind) {
            (None, kind) | (_, kind @ TypeDefKind::Type(_)) => self.shape_of_kind(kind),
            _ => Ok(format!("shapes.{}", self.shape_name(definition)?)),
        }
    }

    /// Two interfaces may each have a type of one name.
    pub fn shape_name(self, definition: &TypeDef) -> Result<String> {
        let (TypeOwner::Interface(owner), Some(name)) = (definition.owner, &definition.name) else {
            bail!("a type belongs to no interface")
        };
        Ok(format!("{}-{name}", self.interface(owner)?).to_lower_camel_case())
    }

    pub fn shape_of_kind(self, kind: &TypeDefKind) -> Result<String> {
        let case = |tag: &str, payload: Option<Type>| {
            Ok(format!("'{tag}': {}", payload.map_or(Ok("wire.nothing".to_owned()), |it| self.shape_of(it))?))
        };
        let object = |function: &str, members: Vec<String>| format!("wire.{function}({{ {} }})", members.join(", "));
        let array = |function: &str, items: Vec<String>| format!("wire.{function}([{}])", items.join(", "));
        Ok(match kind {
            TypeDefKind::Type(inner) => self.shape_of(*inner)?,
            TypeDefKind::List(Type::U8) => "wire.bytes".to_owned(),
            TypeDefKind::List(item) => format!("wire.list({})", self.shape_of(*item)?),
            TypeDefKind::Option(inner) => format!("wire.option({})", self.shape_of(*inner)?),
            TypeDefKind::Tuple(tuple) => array("tuple", each(&tuple.types, |&it| self.shape_of(it))?),
            TypeDefKind::Enum(it) => array("oneOf", each(&it.cases, |case| Ok(format!("'{}'", case.name)))?),
            TypeDefKind::Flags(it) => {
                array("flags", each(&it.flags, |flag| Ok(format!("'{}'", flag.name.to_lower_camel_case())))?)
            }
            TypeDefKind::Record(it) => {
                object("record", each(&it.fields, |field| case(&field.name.to_lower_camel_case(), Some(field.ty)))?)
            }
            TypeDefKind::Variant(variant) => object("variant", each(&variant.cases, |it| case(&it.name, it.ty))?),
            TypeDefKind::Result(it) => object("variant", vec![case("ok", it.ok)?, case("err", it.err)?]),
            _ => bail!("the TypeScript SDK has no form for a {}", kind.as_str()),
        })
    }
}

fn each<T>(items: &[T], spell: impl FnMut(&T) -> Result<String>) -> Result<Vec<String>> {
    items.iter().map(spell).collect()
}

/// Returns the name of a primitive's shape.
fn primitive(kind: Type) -> Result<&'static str> {
    Ok(match kind {
        Type::Bool => "boolean",
        Type::String => "string",
        Type::F32 | Type::F64 => "float",
        Type::U8 => "u8",
        Type::U16 => "u16",
        Type::U32 => "u32",
        Type::U64 => "u64",
        Type::S32 => "s32",
        Type::S64 => "s64",
        _ => bail!("the TypeScript SDK has no form for {kind:?}"),
    })
}
