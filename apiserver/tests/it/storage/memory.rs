//! The storage in memory.

use apimachinery_apiserver::storage::Memory;

conformance!((Memory::new(), ()));
conformance!((Memory::new(), ()); old_history_is_compacted);
