//! Holds the source to the layers of `docs/contributors/architecture.md`, and to the few rules that keep it easy to find one's way in.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::{Item, UseTree, visit::Visit};

/// Each top-level module, with those that it may use. A module may use only earlier ones, so there is no cycle.
const LAYERS: &[(&str, &[&str])] = &[
    ("chart", &[]),
    ("rate", &[]),
    ("textfile", &[]),
    ("rules", &[]),
    ("clock", &["rules"]),
    ("content", &["textfile", "rules"]),
    ("storage", &["textfile", "clock"]),
    ("account", &["textfile", "rules", "storage"]),
    ("config", &["textfile", "rules", "clock", "content", "account"]),
    ("text", &["rules", "content"]),
    ("framework", &["rate", "rules", "content", "storage", "account", "config", "text"]),
    ("features", &["rate", "textfile", "rules", "content", "storage", "account", "config", "text", "framework"]),
    ("session", &["rate", "rules", "storage", "account", "text", "framework", "features"]),
    ("net", &["rate", "textfile", "rules", "clock", "storage", "config", "text", "framework", "session"]),
    ("admin", &["rate", "rules", "storage", "account", "text", "framework", "features", "net"]),
    (
        "server",
        &[
            "rules",
            "clock",
            "content",
            "storage",
            "account",
            "config",
            "text",
            "framework",
            "features",
            "session",
            "net",
            "admin",
        ],
    ),
    ("gateway", &["rules", "clock", "content", "storage", "config", "framework", "features", "net", "admin", "server"]),
    ("simulation", &["chart", "rules"]),
    ("bot", &["rules"]),
];
/// These may use everything, and nothing may use them.
const TOP: [&str; 4] = ["cli", "fuzz", "lib", "main"];
/// The rules have no I/O, clock, async or text.
const IMPURE: [&str; 9] =
    ["std::fs", "std::io", "std::net", "std::time", "std::thread", "std::env", "tokio", "tracing", "fluent_bundle"];

/// One source file, without its tests.
struct Source {
    path: PathBuf,
    module: Vec<String>,
    syntax: syn::File,
}

/// Collects every path that a file names, in its imports or in its code.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add_tree(&mut self, mut prefix: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                self.add_tree(prefix, &path.tree);
            }
            UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
                prefix.extend((ident != "self").then(|| ident.to_string()));
                self.0.push(prefix);
            }
            UseTree::Glob(_) => self.0.push(prefix),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_tree(prefix.clone(), tree)),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        self.add_tree(Vec::new(), &import.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

impl Source {
    fn paths(&self) -> Vec<Vec<String>> {
        let mut paths = Paths::default();
        paths.visit_file(&self.syntax);
        paths.0
    }

    /// Returns the paths into the crate, each from its root.
    fn uses(&self) -> Vec<Vec<String>> {
        let resolve = |path: Vec<String>| {
            let ups = path.iter().take_while(|segment| *segment == "super").count();
            match path[0].as_str() {
                "crate" => Some(path[1..].to_vec()),
                "super" => Some([&self.module[..self.module.len() - ups], &path[ups..]].concat()),
                _ => None,
            }
        };
        self.paths().into_iter().filter_map(resolve).filter(|path| !path.is_empty()).collect()
    }
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    let mentions_test = |list: &syn::MetaList| list.path.is_ident("cfg") && list.tokens.to_string().contains("test");
    attributes.iter().any(|attribute| attribute.meta.require_list().is_ok_and(mentions_test))
}

fn has_docs(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident("doc"))
}

/// Follows the `mod` declarations from a file, so that test modules are left out.
fn read(path: PathBuf, module: Vec<String>, sources: &mut Vec<Source>) {
    let mut syntax = syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap();
    syntax.items.retain(|item| match item {
        Item::Mod(syn::ItemMod { attrs, .. })
        | Item::Use(syn::ItemUse { attrs, .. })
        | Item::Fn(syn::ItemFn { attrs, .. }) => !is_for_tests(attrs),
        _ => true,
    });
    for item in &syntax.items {
        if let Item::Mod(syn::ItemMod { ident, content: None, .. }) = item {
            let inner = [&module[..], &[ident.to_string()]].concat();
            let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(inner.join("/"));
            read(
                Some(stem.with_extension("rs")).filter(|file| file.exists()).unwrap_or(stem.join("mod.rs")),
                inner,
                sources,
            );
        }
    }
    sources.push(Source { path, module, syntax });
}

fn sources() -> Vec<Source> {
    let mut sources = Vec::new();
    read(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs"), Vec::new(), &mut sources);
    sources.retain(|source| !source.module.is_empty());
    assert!(sources.len() > 100);
    sources
}

#[test]
fn each_module_uses_only_the_layers_below_it() {
    for (place, (module, allowed)) in LAYERS.iter().enumerate() {
        assert!(allowed.iter().all(|used| LAYERS[..place].iter().any(|(earlier, _)| earlier == used)), "{module}");
    }
    let mut faults = BTreeSet::new();
    for source in sources().iter().filter(|source| !TOP.contains(&source.module[0].as_str())) {
        let (module, allowed) =
            LAYERS.iter().find(|(name, _)| *name == source.module[0]).expect("a module has no layer");
        for path in source.uses().iter().filter(|path| path[0] != *module && !allowed.contains(&path[0].as_str())) {
            faults.insert(format!("{} uses {}", source.path.display(), path[0]));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_rules_are_pure() {
    for source in sources().iter().filter(|source| source.module[0] == "rules") {
        for path in source.paths().iter().map(|path| path.join("::")) {
            assert!(!IMPURE.iter().any(|impure| path.starts_with(impure)), "{} uses {path}", source.path.display());
        }
    }
}

/// The compiler keeps one feature out of another's private files. This keeps them from depending on each other in a circle.
#[test]
fn features_have_no_cycle() {
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for source in sources() {
        let [top, feature, ..] = &source.module[..] else { continue };
        let others =
            source.uses().into_iter().filter(|path| path[0] == "features").filter_map(|path| path.get(1).cloned());
        if top == "features" {
            uses.entry(feature.clone()).or_default().extend(others.filter(|other| other != feature));
        }
    }
    assert!(uses["market"].contains("parcels"));
    while let Some(leaf) = uses.iter().find(|(_, used)| used.iter().all(|other| !uses.contains_key(other))) {
        uses.remove(&leaf.0.clone());
    }
    assert!(uses.is_empty(), "{uses:#?}");
}

#[test]
fn no_type_has_methods_in_more_than_two_files() {
    let (sources, mut files) = (sources(), BTreeMap::<_, BTreeSet<_>>::new());
    for source in &sources {
        let is_defined_here =
            |name: &syn::Ident| source.syntax.items.iter().any(|item| type_of(item).is_some_and(|own| own.0 == name));
        for item in &source.syntax.items {
            if let Item::Impl(block) = item
                && let (None, syn::Type::Path(of)) = (&block.trait_, &*block.self_ty)
            {
                let name = &of.path.segments.last().unwrap().ident;
                // A type's own file is the first of the two, whether it has methods there or not.
                if !is_defined_here(name) {
                    files.entry((&source.module[0], name.to_string())).or_default().insert(&source.path);
                }
            }
        }
    }
    files.retain(|_, files| files.len() > 1);
    assert!(files.is_empty(), "{files:#?}");
}

#[test]
fn every_module_and_every_type_that_others_can_use_says_what_it_is() {
    let mut silent = Vec::new();
    for Source { path, syntax, .. } in sources() {
        silent.extend((!has_docs(&syntax.attrs)).then(|| path.display().to_string()));
        for (name, visibility, attributes) in syntax.items.iter().filter_map(type_of) {
            let is_shared = !matches!(visibility, syn::Visibility::Inherited);
            silent.extend((is_shared && !has_docs(attributes)).then(|| format!("{name} in {}", path.display())));
        }
    }
    assert!(silent.is_empty(), "{silent:#?}");
}

fn type_of(item: &Item) -> Option<(&syn::Ident, &syn::Visibility, &[syn::Attribute])> {
    match item {
        Item::Struct(syn::ItemStruct { ident, vis, attrs, .. })
        | Item::Enum(syn::ItemEnum { ident, vis, attrs, .. })
        | Item::Trait(syn::ItemTrait { ident, vis, attrs, .. })
        | Item::Type(syn::ItemType { ident, vis, attrs, .. }) => Some((ident, vis, attrs)),
        _ => None,
    }
}
