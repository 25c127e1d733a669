//! The transposition table: proofs that all threads share.
//!
//! It grows up to a fixed size, and then replaces the proofs that were cheapest to find. Every
//! entry is true on its own, so losing one costs only time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

use super::claim::Proof;
use super::key::PositionKey;
use super::limits::Stop;
use crate::game::{Bits, Move, Side, Square, WallSet};

/// Each has its own lock, and grows on its own.
const SHARDS: usize = 128;
const WAYS: usize = 4;
/// In each shard: enough that no race without walls in hand can thrash.
const LEAST_BUCKETS: usize = 8;
/// A search that has replaced the whole table so many times has no hope of finishing with it.
const MOST_TURNOVERS: usize = 32;

/// What a probe reads first. A bucket's four share one cache line.
#[derive(Clone, Copy, Default)]
struct Tag {
    key: PositionKey,
    lead: i8,
    /// Grows with the logarithm of the nodes that the proof took. Zero marks an empty place.
    worth: u8,
    mv: Option<Move>,
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    tags: [Tag; WAYS],
    scopes: [(Bits, WallSet); WAYS],
}

#[derive(Default)]
struct Shard {
    buckets: Vec<Bucket>,
    entries: usize,
}

pub(super) struct Table {
    shards: Box<[Mutex<Shard>]>,
    /// In each shard.
    most_buckets: usize,
    /// The proofs that have had to make room in a full shard, during the search in hand.
    replaced: AtomicUsize,
}

/// What a probe finds.
pub(super) enum Probe {
    Hit(Proof),
    /// With a move that worked against another square or for another lead, if there is one.
    Miss(Option<Move>),
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table {
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            most_buckets: (bytes / SHARDS / size_of::<Bucket>()).max(LEAST_BUCKETS),
            replaced: AtomicUsize::new(0),
        }
    }

    fn shard(&self, key: PositionKey) -> MutexGuard<'_, Shard> {
        self.shards[key.shard() % SHARDS].lock().expect("no search panics")
    }

    /// A proof that `favours` gets `lead` or more, with the chaser on its square.
    #[inline]
    pub fn probe(&self, key: PositionKey, favours: Side, lead: i8, chaser: Square) -> Probe {
        let shard = self.shard(key);
        let Some(bucket) = shard.buckets.get(key.bucket(shard.buckets.len())) else {
            return Probe::Miss(None);
        };
        let mut hint = None;
        for (tag, scope) in bucket.tags.iter().zip(&bucket.scopes) {
            if tag.key == key {
                if tag.lead >= lead && scope.0.contains(chaser) {
                    return Probe::Hit(Proof {
                        favours,
                        lead: tag.lead,
                        against: scope.0,
                        zone: scope.1,
                        mv: tag.mv,
                    });
                }
                hint = tag.mv.or(hint);
            }
        }
        Probe::Miss(hint)
    }

    /// Keeps a proof that took so many nodes. It never weakens what is there.
    pub fn store(&self, key: PositionKey, proof: Proof, nodes: u64) -> Result<(), Stop> {
        let worth = 1 + 2 * nodes.max(1).ilog2() as u8;
        let mut shard = self.shard(key);
        let is_full_size = shard.buckets.len() == self.most_buckets;
        if !is_full_size && 2 * shard.entries >= WAYS * shard.buckets.len() {
            shard.grow(self.most_buckets);
        }
        let tag = Tag { key, lead: proof.lead, worth, mv: proof.mv };
        let most_replaced = MOST_TURNOVERS * SHARDS * self.most_buckets * WAYS;
        let is_thrashing = shard.insert(tag, (proof.against, proof.zone))
            && is_full_size
            && self.replaced.fetch_add(1, Ordering::Relaxed) > most_replaced;
        if is_thrashing { Err(Stop::Memory) } else { Ok(()) }
    }

    pub fn begin_search(&self) {
        self.replaced.store(0, Ordering::Relaxed);
    }
}

impl Shard {
    fn grow(&mut self, most_buckets: usize) {
        let larger = vec![Bucket::default(); (2 * self.buckets.len()).clamp(1, most_buckets)];
        self.entries = 0;
        for bucket in std::mem::replace(&mut self.buckets, larger) {
            for (tag, scope) in bucket.tags.into_iter().zip(bucket.scopes) {
                if tag.worth > 0 {
                    self.insert(tag, scope);
                }
            }
        }
    }

    /// True if another proof had to make room.
    fn insert(&mut self, tag: Tag, (against, zone): (Bits, WallSet)) -> bool {
        let index = tag.key.bucket(self.buckets.len());
        let Bucket { tags, scopes } = &mut self.buckets[index];
        let is_alike = |way: usize| {
            (tags[way].key, tags[way].lead) == (tag.key, tag.lead)
                && (tags[way].mv == tag.mv || (scopes[way].0 - against).is_empty())
        };
        if let Some(way) = (0..WAYS).find(|&way| is_alike(way)) {
            // Two proofs by one move make one against the squares of both, in the zones of both.
            let old = scopes[way];
            let covers_old = (old.0 - against).is_empty();
            scopes[way] = (against | old.0, if covers_old { zone } else { zone | old.1 });
            tags[way] = Tag { worth: tag.worth.max(tags[way].worth), ..tag };
            return false;
        }
        let way = (0..WAYS).min_by_key(|&way| tags[way].worth).unwrap_or(0);
        let replaces = tags[way].worth > 0;
        if replaces {
            // The others age, or proofs from long ago would come to fill the table.
            tags.iter_mut().for_each(|other| other.worth = other.worth.max(2) - 1);
        }
        self.entries += usize::from(!replaces);
        (tags[way], scopes[way]) = (tag, (against, zone));
        replaces
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::random_position;

    fn proof(lead: i8, against: Square) -> Proof {
        Proof {
            favours: Side::White,
            lead,
            against: Bits::of(against),
            zone: WallSet::default(),
            mv: None,
        }
    }

    fn finds(table: &Table, key: PositionKey, lead: i8, chaser: Square) -> bool {
        matches!(table.probe(key, Side::White, lead, chaser), Probe::Hit(_))
    }

    #[test]
    fn a_later_proof_never_weakens_an_earlier_one() {
        let (table, key) = (Table::new(1 << 20), PositionKey::of(&random_position(0, 9, 4)));
        let [a1, b1, c1] = [0, 1, 2].map(|column| Square::new(column, 0));
        for (lead, against) in [(5, a1), (2, a1), (5, b1), (2, c1)] {
            table.store(key, proof(lead, against), 1).unwrap();
        }
        assert_eq!([a1, b1, c1].map(|at| finds(&table, key, 5, at)), [true, true, false]);
        assert!(finds(&table, key, 2, c1) && !finds(&table, key, 6, a1));
    }

    #[test]
    fn a_full_table_keeps_its_size_and_its_dearest_proofs() {
        let (table, at) = (Table::new(300_000), Square::new(0, 0));
        let keys: Vec<PositionKey> =
            (0..15_000).map(|seed| PositionKey::of(&random_position(seed, 11, 9))).collect();
        for (nth, &key) in keys.iter().enumerate() {
            table.store(key, proof(1, at), if nth < 50 { 1 << 30 } else { 1 }).unwrap();
        }
        let buckets = table.shards.iter().map(|shard| shard.lock().unwrap().buckets.len());
        assert!((290_000..=300_000).contains(&(buckets.sum::<usize>() * size_of::<Bucket>())));
        assert!(keys[..50].iter().chain(keys.last()).all(|&key| finds(&table, key, 1, at)));
    }
}
