//! The manual's configs work as they are printed.

use cityloom::{CityPlan, Config};
use std::path::Path;

#[test]
fn every_config_in_the_manual_plans() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let mut count = 0;
    for page in pages.filter(|path| path.is_file()) {
        for block in std::fs::read_to_string(&page).unwrap().split("```ron").skip(1) {
            let config = Config::parse(&page.display().to_string(), block.split("```").next().unwrap());
            config.and_then(|config| CityPlan::new(&config)).unwrap_or_else(|error| panic!("{error}"));
            count += 1;
        }
    }
    assert!(count >= 3);
}
