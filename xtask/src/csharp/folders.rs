//! Keeps the dependencies between the Editor folders pointing one way. The folders share one
//! assembly and one namespace, so the compiler cannot.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use anyhow::{Result, bail};

use super::toolchain::files;
use crate::tools::root;

/// The folder that every other may use. A script in `Editor` itself counts as part of it.
const COMMON: &str = "Common";
/// The folder that uses no other sibling.
const BASE: &str = "Meshes";

/// For each folder, the folders that it uses, with one name that shows it.
type Uses<'a> = BTreeMap<&'a str, BTreeMap<&'a str, &'a str>>;

pub fn check() -> Result<()> {
    let editor = root().join("unity-package/Editor");
    let mut scripts = Vec::new();
    for path in files(&editor, "cs", |_| false)? {
        let inside = path.strip_prefix(&editor)?.to_string_lossy();
        let folder = inside.split_once('/').map_or(COMMON, |(first, _)| first);
        scripts.push((folder.to_owned(), fs::read_to_string(&path)?));
    }
    check_scripts(&scripts)
}

fn check_scripts(scripts: &[(String, String)]) -> Result<()> {
    let uses = uses(scripts);
    let mut used_by_base = uses.get(BASE).into_iter().flatten();
    if let Some((sibling, name)) = used_by_base.find(|(used, _)| **used != COMMON) {
        bail!("Editor/{BASE} may use no sibling, but it uses {name} of {sibling}");
    }
    for folder in uses.keys() {
        if let Some(cycle) = cycle(&uses, &mut vec![folder]) {
            let step = |pair: &[&str]| {
                format!("{} uses {} of {}", pair[0], uses[pair[0]][pair[1]], pair[1])
            };
            let steps: Vec<String> = cycle.windows(2).map(step).collect();
            bail!("Editor folders use each other: {}", steps.join("; "));
        }
    }
    Ok(())
}

fn uses(scripts: &[(String, String)]) -> Uses<'_> {
    let mut homes = HashMap::new();
    for (folder, text) in scripts {
        homes.extend(
            code(text)
                .filter_map(declared)
                .map(|name| (name, &**folder)),
        );
    }
    let mut uses = Uses::new();
    for (folder, text) in scripts {
        for name in code(text).flat_map(words) {
            if let Some(&home) = homes.get(name).filter(|home| **home != folder) {
                uses.entry(folder).or_default().insert(home, name);
            }
        }
    }
    uses
}

/// A way from the last folder of `path` back to its first.
fn cycle<'a>(uses: &Uses<'a>, path: &mut Vec<&'a str>) -> Option<Vec<&'a str>> {
    for &next in uses.get(path.last()?)?.keys() {
        if next == path[0] {
            return Some([path, &[next][..]].concat());
        }
        if !path.contains(&next) {
            path.push(next);
            if let Some(found) = cycle(uses, path) {
                return Some(found);
            }
            path.pop();
        }
    }
    None
}

/// The lines without their comments.
fn code(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split("//").take(1))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// The name that a line offers to other scripts: an extension method, or a type that is not nested.
fn declared(line: &str) -> Option<&str> {
    if let Some((head, _)) = line.split_once("(this ") {
        return words(head).last().filter(|_| head.contains("static "));
    }
    let is_kind = |word: &&str| ["class", "struct", "enum", "interface"].contains(word);
    let name = words(line).skip_while(|word| !is_kind(word)).nth(1);
    name.filter(|_| !line.starts_with("     "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(scripts: &[(&str, &str)]) -> Option<String> {
        let owned = |(folder, text): &(&str, &str)| (folder.to_string(), text.to_string());
        let scripts: Vec<_> = scripts.iter().map(owned).collect();
        check_scripts(&scripts).err().map(|error| error.to_string())
    }

    #[test]
    fn a_cycle_is_named_through_any_number_of_folders() {
        let a = ("A", "    class One { Two two; }");
        let b = ("B", "    enum Two {}\n        int n = x.Twice();");
        let c = "        static int Twice(this int x) => 2 * x;";
        assert_eq!(fault(&[a, b, ("C", &format!("{c} // One"))]), None);
        assert_eq!(
            fault(&[a, b, ("C", &format!("{c} One one;"))]).unwrap(),
            "Editor folders use each other: A uses Two of B; B uses Twice of C; C uses One of A"
        );
    }

    #[test]
    fn the_base_folder_may_use_only_the_common_scripts() {
        let base = (BASE, "    class Recipe : Stored {}");
        assert_eq!(fault(&[base, (COMMON, "    class Stored {}")]), None);
        assert!(fault(&[base, ("Import", "    class Stored {}")]).is_some());
    }
}
