//! The generated modules: one for each interface, one of all shapes, and one of all exports.

use anyhow::Result;
use heck::{ToLowerCamelCase as _, ToUpperCamelCase as _};
use wit_parser::{Function, InterfaceId, Resolve, Type, TypeDefKind, World, WorldItem};

use crate::spelling::{Spelling, comment};

/// Every other 64-bit number of the API is below 2^53, and so fits a `number`.
const NEEDS_BIGINT: (&str, &str) = ("random", "next");
/// What a generated module may import, by the text that shows that it does.
const IMPORTS: [(&str, &str); 4] = [
    ("imported<", "import { imported } from '../boundary'\n"),
    ("exported<", "import { exported } from '../boundary'\n"),
    ("wire.", "import * as wire from '../wire'\n"),
    ("shapes.", "import * as shapes from './shapes'\n"),
];

/// Returns each module's name and source.
pub fn all(resolve: &Resolve, world: &World) -> Result<Vec<(String, String)>> {
    let (spelling, mut modules, mut exports) = (Spelling(resolve), Vec::new(), String::new());
    let items = world.imports.values().map(|item| (item, false)).chain(world.exports.values().map(|item| (item, true)));
    for (item, is_exported) in items {
        let &WorldItem::Interface { id, .. } = item else { continue };
        let name = spelling.interface(id)?;
        modules.push((name.to_owned(), interface(spelling, id, is_exported)?));
        if is_exported {
            exports += &format!("export * as {} from './{name}'\n", name.to_lower_camel_case());
        }
    }
    modules.extend([("shapes".to_owned(), shapes(spelling)?), ("exports".to_owned(), exports)]);
    Ok(modules)
}

/// The parser lists a type after those that it is made of.
fn shapes(spelling: Spelling<'_>) -> Result<String> {
    let mut source = "import * as wire from '../wire'\n\n".to_owned();
    for (_, definition) in spelling.0.types.iter() {
        if definition.name.is_some() && !matches!(definition.kind, TypeDefKind::Type(_)) {
            let shape = spelling.shape_of_kind(&definition.kind)?.replace("shapes.", "");
            source += &format!("export const {} = {shape}\n", spelling.shape_name(definition)?);
        }
    }
    Ok(source)
}

fn interface(spelling: Spelling<'_>, id: InterfaceId, is_exported: bool) -> Result<String> {
    let (interface, mut head, mut body) = (&spelling.0.interfaces[id], String::new(), String::new());
    for (name, &type_id) in &interface.types {
        let (name, definition) = (name.to_upper_camel_case(), &spelling.0.types[type_id]);
        match spelling.0.type_interface_dep(type_id) {
            Some(source) => head += &format!("import type {{ {name} }} from './{}'\n", spelling.interface(source)?),
            None => {
                body += &format!("\n{}{}\n", comment(&definition.docs, ""), spelling.declaration(&name, definition)?)
            }
        }
    }
    for function in interface.functions.values() {
        body += &format!("\n{}{}\n", comment(&function.docs, ""), binding(spelling, id, function, is_exported)?);
    }
    if !is_exported && !interface.functions.is_empty() {
        head += &format!("import host from '{}'\n", spelling.0.id_of(id).unwrap_or_default());
    }
    let code = || body.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    head.extend(IMPORTS.iter().filter(|(sign, _)| code().any(|line| line.contains(sign))).map(|(_, import)| *import));
    Ok(head + &body)
}

fn binding(spelling: Spelling<'_>, owner: InterfaceId, function: &Function, is_exported: bool) -> Result<String> {
    let (interface, name) = (spelling.interface(owner)?, function.name.to_lower_camel_case());
    let is_option = |kind: Type| matches!(spelling.kind_of(kind), Some(TypeDefKind::Option(_)));
    let required = function.params.iter().rposition(|it| is_exported || !is_option(it.ty)).map_or(0, |last| last + 1);
    let (mut types, mut shapes) = (Vec::new(), Vec::new());
    for (index, parameter) in function.params.iter().enumerate() {
        let (name, mark) = (parameter.name.to_lower_camel_case(), if index < required { "" } else { "?" });
        types.push(format!("{name}{mark}: {}", spelling.type_of(parameter.ty)?));
        shapes.push(format!("['{name}', {}]", spelling.shape_of(parameter.ty)?));
    }
    // An error is thrown, and not returned.
    let (result, may_fail) = match function.result.and_then(|result| spelling.kind_of(result)) {
        Some(TypeDefKind::Result(result)) => (result.ok, true),
        _ => (function.result, false),
    };
    let (result_type, result_shape) = match result {
        _ if (interface, name.as_str()) == NEEDS_BIGINT => ("bigint".to_owned(), "wire.bigint".to_owned()),
        Some(result) => (spelling.type_of(result)?, spelling.shape_of(result)?),
        None => ("void".to_owned(), "wire.nothing".to_owned()),
    };
    let types = format!("<[{}], {result_type}>", types.join(", "));
    let signature = format!("'{}.{name}', [{}], {result_shape}", interface.to_lower_camel_case(), shapes.join(", "));
    let value = match is_exported {
        true => format!("exported{types}({signature}, {may_fail})"),
        false => format!("imported{types}(host['{name}'], {signature})"),
    };
    // This is the only word of the API that JavaScript keeps for itself.
    Ok(match name.as_str() {
        "delete" => format!("const remove = {value}\nexport {{ remove as delete }}"),
        _ => format!("export const {name} = {value}"),
    })
}
