//! Writes what the crate includes: the list of the files in `games`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn games() -> Result<String, Box<dyn Error>> {
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../games");
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)?.flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    Ok(format!(
        "&[{}]",
        paths.iter().map(|path| format!("include_str!({path:?}),")).collect::<String>()
    ))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../../games");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(out.join("games.rs"), games()?)?)
}
