use super::*;

fn open(path: &Path) -> SaveWriter {
    NewSave::beside(path).unwrap().finish(path).unwrap();
    SaveWriter::open(path).unwrap()
}

fn batch(rows: &[(&str, Option<&[u8]>)]) -> Batch {
    let mut batch = Batch::default();
    rows.iter().for_each(|(key, data)| batch.set("thing", (*key).to_owned(), data.map(<[u8]>::to_vec)));
    batch
}

#[test]
fn a_dropped_lock_is_free_while_a_copy_of_its_handle_is_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.db");
    let lock = SaveLock::take(folder.path(), &path).unwrap();
    let _inherited = lock.beside_save.0.try_clone().unwrap();
    assert!(matches!(SaveLock::take(folder.path(), &path), Err(SaveError::Locked)));
    drop(lock);
    assert!(SaveLock::take(folder.path(), &path).is_ok());
}

#[test]
fn a_full_disk_keeps_the_last_good_save_and_the_batch_can_be_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.db");
    let mut writer = open(&path);
    writer.write(&batch(&[("a", Some(b"old"))])).unwrap();

    let big = batch(&[("a", Some(b"new")), ("b", Some(&[7; 1 << 20]))]);
    writer.limit_pages(20);
    assert!(matches!(writer.write(&big), Err(SaveError::DiskFull)));
    let reader = writer.reader().unwrap();
    assert_eq!(reader.rows("thing").unwrap(), [("a".to_owned(), b"old".to_vec())]);

    writer.limit_pages(100_000);
    writer.write(&big).unwrap();
    assert_eq!(reader.row("thing", "a").unwrap().unwrap(), b"new");
}

#[test]
fn clearing_a_prefix_spares_longer_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.db");
    let mut writer = open(&path);
    writer.write(&batch(&[("1/0", Some(b"")), ("12/0", Some(b""))])).unwrap();
    let mut second = batch(&[("1/5", Some(b""))]);
    second.clear("thing", "1/".to_owned());
    writer.write(&second).unwrap();
    assert_eq!(writer.reader().unwrap().rows("thing").unwrap(), [("12/0".to_owned(), Vec::new())]);
}

#[test]
fn a_newer_format_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.db");
    drop(open(&path));
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", SAVE_FORMAT_VERSION + 1).unwrap();
    assert!(matches!(SaveReader::open(&path).unwrap().check(), Err(SaveError::TooNew(_))));
}

#[test]
fn sqlite_is_past_the_bug_that_lost_writes_when_the_log_was_reset() {
    assert!(rusqlite::version_number() >= 3_051_003);
}
