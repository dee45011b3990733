//! The values of `--time-limit`, `--memory-limit` and `--shard`.

#![no_main]

use tilewright_service::quantities::{byte_size, shard, time_limit};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(limit) = time_limit(text) {
        assert_eq!(limit.0.is_none(), text == "none");
    }
    if let Ok(bytes) = byte_size(text) {
        assert!(bytes >= 1 << 20);
    }
    if let Ok((index, of)) = shard(text) {
        assert!((1..=of).contains(&index));
    }
});
