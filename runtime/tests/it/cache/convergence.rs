//! Under seeded faults, caches end in the server's state and show every write on the way.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery::meta::OwnerReference;
use apimachinery::{Metadata, ObjectKey, StoredObject};
use apimachinery_runtime::cache::{Cache, Event, Informers, Subscription, Watch};
use tokio::time::sleep;

use super::pass;
use crate::fake::{FakeServer, Faults, Random, Widget, widget};

const SEEDS: u64 = 4;

type Objects = BTreeMap<ObjectKey, Widget>;

/// A copy that is made from events alone. It notes each event that does not fit the ones before it.
#[derive(Default)]
struct Replica {
    objects: Objects,
    misfits: usize,
}

impl Replica {
    fn apply(&mut self, event: &Event<Widget>) {
        let before = match event {
            Event::Deleted { .. } => self.objects.remove(&event.key()),
            _ => self.objects.insert(event.key(), Widget::clone(event.object())),
        };
        let fits = match event {
            Event::Added { .. } => before.is_none(),
            Event::Modified { old, new } => before.as_ref() == Some(old) && old.uid() == new.uid(),
            Event::Deleted { last } => before.is_some_and(|before| before.uid() == last.uid()),
            Event::Resynced { object } => before.as_ref() == Some(object),
        };
        self.misfits += usize::from(!fits);
    }
}

/// A cache, with one replica from a handler and one from a slow reader of its stream.
struct Observed {
    cache: Cache<Widget>,
    selects: fn(&Widget) -> bool,
    replicas: [Arc<Mutex<Replica>>; 2],
    _subscription: Subscription,
}

impl Observed {
    fn new(cache: Cache<Widget>, selects: fn(&Widget) -> bool) -> Self {
        let replicas: [Arc<Mutex<Replica>>; 2] = Default::default();
        let [of_handler, of_stream] = replicas.clone();
        let subscription = cache.on_event(move |event| of_handler.lock().unwrap().apply(event));
        let mut events = cache.events();
        tokio::spawn(async move {
            while let Some(event) = events.next().await {
                of_stream.lock().unwrap().apply(&event);
                sleep(Duration::from_millis(700)).await;
            }
        });
        Self { cache, selects, replicas, _subscription: subscription }
    }

    fn wanted(&self, server: &FakeServer) -> Objects {
        server.objects::<Widget>().into_iter().filter(self.selects).map(|widget| (widget.key(), widget)).collect()
    }

    /// A read may fail after a restart, until the informer's next attempt. It must not be wrong.
    async fn read(&self) -> Objects {
        for _ in 0..120 {
            match self.cache.list().await {
                Ok(widgets) => return widgets.iter().map(|widget| (widget.key(), Widget::clone(widget))).collect(),
                Err(_) => pass(1).await,
            }
        }
        panic!("the cache does not recover: {:?}", self.cache.health());
    }
}

fn observe(informers: &Informers) -> Vec<Observed> {
    let cache = |watch: Watch<Widget>| informers.cache(watch.resync(Duration::from_secs(7)));
    vec![
        Observed::new(cache(Watch::new()), |_| true),
        Observed::new(cache(Watch::new().namespaces(["a", "b"]).packed()), |widget| widget.namespace() != "c"),
        Observed::new(cache(Watch::new().labels("color=red")), |widget| widget.spec.color == "red"),
        Observed::new(cache(Watch::new().fields("spec.color=red")), |widget| widget.spec.color == "red"),
    ]
}

/// Any of these may fail, and may have happened all the same.
async fn write_at_random(client: &apimachinery_client::Client, random: &mut Random) {
    let widgets = client.api::<Widget>().namespace(["a", "b", "c"][random.below(3) as usize]);
    let name = format!("w{}", random.below(3));
    let color = ["red", "blue"][random.below(2) as usize];
    let mut object = widget(&name, random.below(3) as i32 + 1);
    object.spec.color = color.into();
    object.set_label("color", color);
    let _ = match random.below(20) {
        0 => widgets.delete_collection().await,
        1..=4 => widgets.delete(&name).await.map(drop),
        5..=6 => widgets.create(&object).await.map(drop),
        7..=8 => {
            object.metadata.name = "".into();
            object.metadata.generate_name = "generated-".into();
            widgets.create(&object).await.map(drop)
        }
        9..=10 => widgets.edit(&name, |it| it.metadata.finalizers = vec!["example.com/x".into()]).await.map(drop),
        11..=13 => widgets.edit(&name, |it| it.metadata.finalizers.clear()).await.map(drop),
        _ => widgets.apply(&object).await.map(drop),
    };
}

async fn restart_at_random(server: &FakeServer, random: &mut Random) {
    if random.happens(0.02) {
        server.stop();
        sleep(random.up_to(Duration::from_secs(40))).await;
        server.start();
    }
}

#[tokio::test(start_paused = true)]
async fn caches_and_their_events_end_in_the_servers_state() {
    for seed in 0..SEEDS {
        let server = FakeServer::new();
        server.set_faults(Faults::all(seed));
        let mut random = Random::new(!seed);
        let informers = Informers::new(server.client());
        let mut observed = Vec::new();
        for step in 0..150 {
            if step % 100 == 10 {
                observed.extend(observe(&informers));
            }
            let client = if random.happens(0.5) { informers.client().clone() } else { server.client() };
            write_at_random(&client, &mut random).await;
            restart_at_random(&server, &mut random).await;
        }
        server.set_faults(Faults::default());
        pass(100).await;

        informers.health().unwrap();
        for observed in &observed {
            let wanted = observed.wanted(&server);
            assert_eq!(observed.read().await, wanted, "seed {seed}");
            for replica in &observed.replicas {
                let replica = replica.lock().unwrap();
                assert_eq!((replica.misfits, &replica.objects), (0, &wanted), "seed {seed}");
            }
        }
        server.stop();
    }
}

#[tokio::test(start_paused = true)]
async fn the_only_writer_always_reads_the_servers_state() {
    for seed in 0..SEEDS {
        let server = FakeServer::new();
        server.set_faults(Faults::all(seed));
        let mut random = Random::new(!seed);
        let informers = Informers::new(server.client());
        let observed = observe(&informers);
        for step in 0..50 {
            for _ in 0..=random.below(4) {
                write_at_random(informers.client(), &mut random).await;
            }
            restart_at_random(&server, &mut random).await;
            let first = random.below(4) as usize;
            for observed in observed.iter().cycle().skip(first).take(4) {
                assert_eq!(observed.read().await, observed.wanted(&server), "seed {seed}, step {step}");
            }
        }
        server.stop();
    }
}

#[tokio::test(start_paused = true)]
async fn no_child_is_created_twice() {
    const OWNERS: usize = 10;
    const CHILDREN: usize = 3;
    for seed in 0..SEEDS {
        let server = FakeServer::new();
        server.set_faults(Faults { lost_answers: 0.3, ..Faults::all(seed) });
        let informers = Informers::new(server.client());
        let cache = informers.cache(Watch::<Widget>::new());
        let reconcile = async |uid: String| {
            let mut child = widget("", 1);
            child.metadata.generate_name = format!("{uid}-").into();
            let owner = OwnerReference { uid: uid.as_str().into(), controller: Some(true), ..Default::default() };
            child.metadata.owner_references.push(owner);
            loop {
                match cache.owned_by(&uid).await {
                    Ok(children) if children.len() >= CHILDREN => return,
                    Ok(_) => drop(informers.client().api().create(&child).await),
                    Err(_) => pass(1).await,
                }
            }
        };
        futures_util::future::join_all((0..OWNERS).map(|number| reconcile(format!("owner{number}")))).await;
        assert_eq!(server.created::<Widget>(), OWNERS * CHILDREN, "seed {seed}");
    }
}
