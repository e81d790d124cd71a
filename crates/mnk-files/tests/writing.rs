//! What is at a path before it is written, and after.

#![cfg(unix)]

use std::{
    fs::{self, File},
    io::Write,
    os::{
        fd::AsRawFd,
        unix::fs::{MetadataExt, PermissionsExt, chown, symlink},
    },
    path::Path,
};

use mnk_files::{Output, write};

fn in_folder(test: impl FnOnce(&Path)) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), "the old text").unwrap();
    test(folder.path());
    let mut names = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!names.any(|name| name.to_string_lossy().starts_with(".mnk-")));
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn an_unfinished_or_protected_file_stays_as_it_was() {
    in_folder(|folder| {
        let old = folder.join("old");
        Output::open(&old).unwrap().write_all(&[0; 100_000]).unwrap();
        fs::set_permissions(&old, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(write(&old, b"new").is_err());
        assert_eq!(read(old), "the old text");
    });
}

#[test]
fn links_stay_links() {
    in_folder(|folder| {
        symlink("second", folder.join("first")).unwrap();
        symlink("missing", folder.join("second")).unwrap();
        write(&folder.join("first"), b"new").unwrap();
        assert!(folder.join("first").is_symlink() && folder.join("second").is_symlink());
        assert_eq!(read(folder.join("missing")), "new");

        symlink("circle", folder.join("circle")).unwrap();
        assert!(write(&folder.join("circle"), b"new").is_err());

        fs::hard_link(folder.join("old"), folder.join("twin")).unwrap();
        for text in ["a longer text than the old one", "short", ""] {
            write(&folder.join("old"), text.as_bytes()).unwrap();
            assert_eq!(read(folder.join("twin")), text);
        }
    });
}

#[test]
fn the_owner_and_the_permissions_are_kept() {
    in_folder(|folder| {
        let old = folder.join("old");
        // Only root can give a file away.
        _ = chown(&old, Some(1234), Some(5678));
        fs::set_permissions(&old, fs::Permissions::from_mode(0o640)).unwrap();
        let facts = || old.metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = facts();
        write(&old, b"new").unwrap();
        assert_eq!((facts(), read(&old).as_str()), (before, "new"));
    });
}

#[test]
fn an_open_descriptor_is_appended_to() {
    in_folder(|folder| {
        let log = File::options().append(true).open(folder.join("old")).unwrap();
        write(Path::new(&format!("/dev/fd/{}", log.as_raw_fd())), b", and more").unwrap();
        assert_eq!(read(folder.join("old")), "the old text, and more");
    });
}
