//! Drives the crates that goldendiff is measured and checked against. Prints one JSON object.

mod compare;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;
use std::{env, fs, process};

use imara_diff::{Algorithm, Diff, InternedInput};
use rbx_dom_weak::WeakDom;
use rbx_xml::{DecodeOptions, DecodePropertyBehavior};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: peers load SECONDS FILE | hold FILE... | lines SECONDS OLD NEW \
                     | compare ORIGINAL COPY";

fn decode(bytes: &[u8]) -> Result<WeakDom> {
    if bytes.starts_with(b"<roblox!") {
        return Ok(rbx_binary::from_reader(bytes)?);
    }
    let options = DecodeOptions::new().property_behavior(DecodePropertyBehavior::ReadUnknown);
    Ok(rbx_xml::from_reader(bytes, options)?)
}

fn instance_count(dom: &WeakDom) -> usize {
    dom.descendants().count() - 1 // The root is the crate's own.
}

/// The CPU time of this process, which a busy machine disturbs far less than the clock.
fn cpu_seconds() -> f64 {
    const CLOCK_PROCESS_CPUTIME_ID: i32 = 2; // On Linux.
    extern "C" {
        fn clock_gettime(clock: i32, time: *mut [i64; 2]) -> i32;
    }
    let mut time = [0; 2];
    // SAFETY: on a 64-bit system, a `timespec` is two such numbers.
    unsafe { clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    time[0] as f64 + time[1] as f64 / 1e9
}

/// The median CPU time of `work`, run until `budget` seconds are spent, and its last result.
/// Freeing a result is not timed.
fn median_seconds<T>(budget: f64, work: impl Fn() -> Result<T>) -> Result<(f64, T)> {
    let began = Instant::now();
    let mut times = Vec::new();
    loop {
        let start = cpu_seconds();
        let result = black_box(work()?);
        times.push(cpu_seconds() - start);
        // A first run also pays for the system to find it memory, so it should not count alone.
        let spent = began.elapsed().as_secs_f64();
        if spent >= budget && (times.len() >= 3 || spent >= 30.0) {
            times.sort_by(f64::total_cmp);
            return Ok((times[(times.len() - 1) / 2], result));
        }
    }
}

fn load(budget: f64, path: &str) -> Result<String> {
    let bytes = fs::read(path)?;
    rbx_reflection_database::get()?; // Unpacked on first use, which is no part of decoding.
    let (seconds, dom) = median_seconds(budget, || decode(&bytes))?;
    let instances = instance_count(&dom);
    std::mem::forget(dom);
    Ok(format!(
        r#"{{"seconds": {seconds}, "instances": {instances}}}"#
    ))
}

/// Keeps every file loaded, for the caller to read this process's peak memory.
fn hold(paths: &[&str]) -> Result<String> {
    let mut instances = 0;
    for path in paths {
        let dom = decode(&fs::read(path)?)?;
        instances += instance_count(&dom);
        std::mem::forget(dom);
    }
    Ok(format!(r#"{{"instances": {instances}}}"#))
}

/// Diffs each file of one folder with its namesake in the other.
fn lines(budget: f64, old_folder: &str, new_folder: &str) -> Result<String> {
    let mut pairs = Vec::new();
    for entry in fs::read_dir(old_folder)? {
        let entry = entry?;
        let new_path = Path::new(new_folder).join(entry.file_name());
        pairs.push((fs::read(entry.path())?, fs::read(new_path)?));
    }
    let (seconds, cost) = median_seconds(budget, || {
        let costs = pairs.iter().map(|(old, new)| {
            let input = InternedInput::new(old.as_slice(), new.as_slice());
            let diff = Diff::compute(Algorithm::Myers, &input);
            diff.count_additions() + diff.count_removals()
        });
        Ok(costs.sum::<u32>())
    })?;
    Ok(format!(r#"{{"seconds": {seconds}, "cost": {cost}}}"#))
}

fn run(arguments: &[&str]) -> Result<String> {
    match arguments {
        ["load", budget, path] => load(budget.parse()?, path),
        ["hold", paths @ ..] => hold(paths),
        ["lines", budget, old, new] => lines(budget.parse()?, old, new),
        ["compare", original, copy] => {
            let original = decode(&fs::read(original)?)?;
            let copy = decode(&fs::read(copy)?)?;
            Ok(compare::compare(&original, &copy).to_json())
        }
        _ => Err(USAGE.into()),
    }
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(json) => println!("{json}"),
        Err(error) => {
            eprintln!("{error}");
            process::exit(2);
        }
    }
}
