//! Bounce light for the renderer, from the radiosity solver.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use lampgrid_frame::BounceNode;
use lampgrid_radiosity::{Budget, Piece, Solver};
use lampgrid_scene::{Feed, Replica};

use crate::{Bounce, BounceOptions, Error, Scene};

/// Slices of a fixed amount of work give the same light on every machine.
const SLICE: Budget = Budget::Rays(1 << 20);
const BACKGROUND_SLICE: Duration = Duration::from_millis(12);

fn bounce_of(solver: &Solver) -> Result<Arc<Bounce>, Error> {
    let solution = solver.solution();
    let roots: Vec<_> = (0..solution.instance_end()).map(|instance| solution.roots(instance)).collect();
    let nodes = solution.pieces().iter().map(|piece| match *piece {
        Piece::Split { edge, halves } => BounceNode::Split { edge, halves },
        Piece::Element(corners) => BounceNode::Leaf(corners),
    });
    let bounce = Bounce::new(&roots, nodes)?;
    Ok(Arc::new(if solver.options().direct_emission { bounce } else { bounce.without_emission() }))
}

/// Makes [`Settings::bounce`](crate::Settings::bounce) for pictures that can wait for it.
#[derive(Debug)]
pub struct Bouncer(Solver);

impl Bouncer {
    /// One that knows no scene yet.
    pub fn new(options: BounceOptions) -> Result<Self, Error> {
        Ok(Self(Solver::new(options)?))
    }

    /// Brings the last solution up to date with `scene`, telling `progress` the share that is done.
    pub fn converge(&mut self, scene: &Scene, mut progress: impl FnMut(f32)) -> Result<Arc<Bounce>, Error> {
        self.0.sync(scene)?;
        while !self.0.progress().converged {
            progress(self.0.step(SLICE).done);
        }
        bounce_of(&self.0)
    }
}

/// A solution, and the energy that was still unshot in it.
type Published = Result<(Arc<Bounce>, f32), Error>;

/// Makes bounce light on threads of its own, for a renderer that must never wait. Dropping it stops them.
#[derive(Debug)]
pub struct LiveBouncer {
    feed: Feed,
    published: Arc<Mutex<Option<Published>>>,
    latest: Option<(Arc<Bounce>, f32)>,
}

impl LiveBouncer {
    /// Starts the threads, leaving one core to the caller.
    pub fn start(options: BounceOptions) -> Result<Self, Error> {
        let (solver, (feed, replica), published) =
            (Solver::new(options)?, Feed::new(), Arc::new(Mutex::new(None)));
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build();
        let pool = pool.map_err(|error| Error::Thread(error.to_string()))?;
        let shelf = published.clone();
        let publish = move |result| _ = shelf.lock().unwrap_or_else(PoisonError::into_inner).replace(result);
        pool.spawn(move || _ = follow(solver, replica, publish));
        Ok(Self { feed, published, latest: None })
    }

    /// Passes on the scene's edits, and gives the newest light, if there is any yet.
    pub fn update(&mut self, scene: &Scene) -> Result<Option<Arc<Bounce>>, Error> {
        self.feed.send(scene);
        if let Some(newest) = self.published.try_lock().ok().and_then(|mut shelf| shelf.take()) {
            self.latest = None;
            self.latest = Some(newest?);
        }
        Ok(self.latest.as_ref().map(|(bounce, _)| bounce.clone()))
    }

    /// The share of the energy that was still unshot in the newest light.
    pub fn unshot(&self) -> Option<f32> {
        self.latest.as_ref().map(|(_, unshot)| *unshot)
    }
}

/// Runs until the feed is gone.
fn follow(mut solver: Solver, mut replica: Replica, publish: impl Fn(Published)) -> Option<()> {
    let (mut idle, mut slice) = (true, BACKGROUND_SLICE);
    loop {
        let started = Instant::now();
        if replica.catch_up(idle)? > 0
            && let Err(error) = solver.sync(replica.scene())
        {
            publish(Err(error.into()));
            idle = true;
            continue;
        }
        // Most of the time must go to the light itself, however dear it is to follow edits and to publish.
        let following = if idle { Duration::ZERO } else { started.elapsed() };
        let progress = solver.step(Budget::Time(slice.max(following)));
        let started = Instant::now();
        publish(bounce_of(&solver).map(|bounce| (bounce, progress.unshot)));
        (idle, slice) = (progress.converged, BACKGROUND_SLICE.max(2 * started.elapsed()));
    }
}
