//! What the operating system grants this process.

use std::sync::OnceLock;

/// The memory assumed of a machine that does not tell.
const USUAL_MEMORY: u64 = 8 << 30;

/// The bytes that the process may have: the machine's, or less under a control group or a `ulimit`.
pub(crate) fn usable_memory() -> u64 {
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let granted = granted_memory().filter(|&bytes| bytes > 0).unwrap_or(USUAL_MEMORY);
        resource_limit().map_or(granted, |limit| limit.min(granted))
    })
}

/// The limit of the process's control group and of those round it, or else the machine's memory.
#[cfg(not(target_family = "wasm"))]
fn granted_memory() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

    let (mut system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let group = system.process(own).and_then(Process::cgroup_limits);
    let group = group.or_else(|| system.cgroup_limits());
    Some(group.map_or(system.total_memory(), |group| group.total_memory))
}

/// What browsers commonly grant.
#[cfg(target_family = "wasm")]
fn granted_memory() -> Option<u64> {
    Some(2 << 30)
}

/// The threads that the other half of a `ulimit` has room for. The allocator reserves addresses for
/// each, whether it uses them or not.
pub(crate) fn most_threads() -> usize {
    const BYTES_PER_THREAD: u64 = 80 << 20;
    /// More than this only cost memory, and a browser's worker can start none.
    const MOST: u64 = if cfg!(target_family = "wasm") { 1 } else { 1024 };
    resource_limit().map_or(MOST, |limit| (1 + limit / 2 / BYTES_PER_THREAD).min(MOST)) as usize
}

#[cfg(unix)]
fn resource_limit() -> Option<u64> {
    use rlimit::Resource;
    [Resource::AS, Resource::DATA].into_iter().flat_map(|resource| resource.get_soft()).min()
}

#[cfg(not(unix))]
fn resource_limit() -> Option<u64> {
    None
}
