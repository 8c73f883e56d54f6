//! Zip archives, honest and not. Offsets into headers are from PKWARE's APPNOTE.

use std::io::{self, Cursor};

use tempfile::TempDir;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::fixtures::*;
use crate::Archive;

const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
const CENTRAL_HEADER: &[u8] = b"PK\x01\x02";

fn open(bytes: &[u8]) -> io::Result<(Archive, TempDir)> {
    let folder = folder(&[("a.zip", bytes)]);
    Ok((Archive::open(&folder.path().join("a.zip"))?, folder))
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    assert_mentions(&open(bytes).map(drop).unwrap_err().to_string(), &[cause]);
    assert_mentions(&open_bytes(bytes).unwrap_err().to_string(), &["template: ", cause]);
}

/// Sets a field of the first file, in both of its headers. `at` is the field's offset in the local one.
fn with_field(mut zip: Vec<u8>, at: usize, value: &[u8]) -> Vec<u8> {
    for start in [find(&zip, LOCAL_HEADER) + at, find(&zip, CENTRAL_HEADER) + at + 2] {
        zip[start..][..value.len()].copy_from_slice(value);
    }
    zip
}

fn declaring_size(zip: Vec<u8>, bytes: u32) -> Vec<u8> {
    with_field(zip, 22, &bytes.to_le_bytes())
}

#[test]
fn files_and_folders_are_listed_and_unpacked() {
    let (mut archive, _keep) = open(&zip(&[("b/two", b"22"), ("empty/", b""), ("./a\\one", b"1")])).unwrap();
    assert_eq!(archive.files().collect::<Vec<_>>(), [("a/one", 1), ("b/two", 2)]);
    assert_eq!(archive.folders().collect::<Vec<_>>(), ["empty"]);
    let mut bytes = Vec::new();
    archive.unpack("b/two", &mut bytes).unwrap();
    assert_eq!(bytes, b"22");
    assert_eq!(archive.unpack("absent", &mut bytes).unwrap_err().kind(), io::ErrorKind::NotFound);
}

#[test]
fn paths_that_lead_out_are_refused() {
    for name in ["../a", "map/../../a", "map\\..\\..\\a", "../", "/tmp/a", "\\a", "\\\\host\\share\\a"] {
        assert_refused(&zip(&[("fine", b""), (name, b"")]), "leads out of the archive");
    }
    open(&zip(&[("..a/b..", b"")])).unwrap();
}

#[test]
fn a_repeated_path_is_refused() {
    assert_refused(&zip(&[("map/a", b"1"), ("map\\a", b"2")]), "same path");
    let mut twice = zip(&[("name-1", b"1"), ("name-2", b"2")]);
    for _header in 0..2 {
        let at = find(&twice, b"name-2");
        twice[at + 5] = b'1';
    }
    assert_refused(&twice, "same path");
}

#[test]
fn links_are_not_followed() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("region/r.0.0.mca", "../../other.mca", SimpleFileOptions::default()).unwrap();
    let bytes = zip.finish().unwrap().into_inner();
    assert_eq!(open(&bytes).unwrap().0.files().count(), 0);
    assert_mentions(&open_bytes(&bytes).unwrap_err().to_string(), &["r.0.0.mca", "it is a link"]);
}

#[test]
fn a_bomb_is_refused_by_its_declared_size() {
    // There is no such data to unpack, so the list of entries alone must cause the refusal.
    assert_refused(&declaring_size(zip(&[("r.0.0.mca", b"0")]), 4000 << 20), "would unpack to 4000 MiB");
    let oversized = declaring_size(zip(&[("level.dat", b"0"), ("r.0.0.mca", &stone_region())]), 200 << 20);
    assert_mentions(&open_bytes(&oversized).unwrap().warnings.concat(), &["level.dat", "limit of 64 MiB"]);
}

#[test]
fn a_bomb_that_hides_its_size_is_stopped_at_the_declared_one() {
    let (mut archive, _keep) = open(&declaring_size(zip(&[("a", &vec![0; 8 << 20])]), 100)).unwrap();
    let mut bytes = Vec::new();
    archive.unpack("a", &mut bytes).unwrap_err();
    assert!(bytes.len() <= 101, "{} bytes were unpacked", bytes.len());
}

#[test]
fn damage_is_noticed() {
    let whole = zip_with(CompressionMethod::Stored, &[("a", b"content")]);
    let mut flipped = whole.clone();
    flipped[find(&whole, b"content")] ^= 1;
    for bytes in [flipped, declaring_size(whole.clone(), 8)] {
        open(&bytes).and_then(|(mut archive, _keep)| archive.unpack("a", &mut io::sink())).unwrap_err();
    }
    assert_mentions(&open_bytes(&whole[..whole.len() - 30]).unwrap_err().to_string(), &["zip archive"]);
}

#[test]
fn a_password_or_another_compression_is_refused_with_a_way_out() {
    const ENCRYPTED: (usize, u16) = (6, 1);
    const BZIP2: (usize, u16) = (8, 12);
    for (at, value) in [ENCRYPTED, BZIP2] {
        let bytes = with_field(zip(&[("r.0.0.mca", &stone_region())]), at, &value.to_le_bytes());
        assert_mentions(&open_bytes(&bytes).unwrap_err().to_string(), &["r.0.0.mca", "another program"]);
    }
}
