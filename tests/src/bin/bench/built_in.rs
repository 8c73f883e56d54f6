//! The benchmarks that are all in `mortar bench`, which prints their figures.

use std::process::Command;

pub fn field(mortar: &str) {
    bench(mortar, &["field"]);
}

pub fn boundary(mortar: &str) {
    bench(mortar, &["boundary"]);
}

pub fn horde(mortar: &str) {
    for mobs in ["1000", "10000", "50000", "100000"] {
        bench(mortar, &["horde", "--ticks", "1200", "--mobs", mobs]);
    }
}

fn bench(mortar: &str, arguments: &[&str]) {
    println!("mortar bench {}", arguments.join(" "));
    assert!(Command::new(mortar).arg("bench").args(arguments).status().unwrap().success(), "{arguments:?} failed");
    println!();
}
