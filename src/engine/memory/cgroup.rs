//! The memory limits of Linux's control groups, which containers and systemd units set.

use std::fs;
use std::path::Path;

/// How much more memory this process may use before one of its groups reaches its limit.
pub(super) fn spare_bytes() -> Option<u64> {
    spare_bytes_in(Path::new("/sys/fs/cgroup"), &fs::read_to_string("/proc/self/cgroup").ok()?)
}

/// Each line of `membership` is `number:controllers:path`, with no controllers in version 2.
fn spare_bytes_in(mount: &Path, membership: &str) -> Option<u64> {
    let spare_in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (top, limit_file, usage_key) = match controllers {
            "" => (mount.to_owned(), "memory.max", "anon "),
            "memory" => (mount.join("memory"), "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        // The limit of every group above ours binds us too.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| spare_in_group(&top.join(group), limit_file, usage_key)).min()
    };
    membership.lines().filter_map(spare_in_hierarchy).min()
}

/// None if the group has no limit. Cached files do not count as used, as the kernel drops them on demand.
fn spare_in_group(group: &Path, limit_file: &str, usage_key: &str) -> Option<u64> {
    let limit: u64 = fs::read_to_string(group.join(limit_file)).ok()?.trim().parse().ok()?;
    let statistics = fs::read_to_string(group.join("memory.stat")).unwrap_or_default();
    let used = statistics.lines().find_map(|line| line.strip_prefix(usage_key)?.parse().ok());
    Some(limit.saturating_sub(used.unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_counts_in_both_versions() {
        let mount = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("user/memory.max", "9000\n"),
            ("user/app/memory.max", "5000\n"),
            ("user/app/memory.stat", "anon_thp 7\nanon 1000\nfile 3000\n"),
            ("user/app/job/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "800\n"),
            ("memory/batch/memory.limit_in_bytes", "700\n"),
            ("memory/batch/memory.stat", "rss 1\ntotal_rss 200\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let spare = |membership| spare_bytes_in(mount.path(), membership);
        assert_eq!(spare("0::/user/app/job\n"), Some(4000));
        assert_eq!(spare("0::/user\n"), Some(9000));
        assert_eq!(spare("0::/\n"), None);
        assert_eq!(spare("5:cpu:/user\n4:memory:/batch\n0::/\n"), Some(500));
        // A container sees its own group at the top, whatever the host calls it.
        assert_eq!(spare("4:memory:/docker/1f\n"), Some(800));
    }
}
