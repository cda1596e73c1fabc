//! Sharing jobs among threads.
//!
//! No result may depend on which thread runs a job, or on how many there are: a job owns what it
//! writes, and adds floats in the order of its input.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::Result;
use crate::support::{float_mode, scratch};

/// Below this many vertices or texels, waking a thread costs more than it saves.
const SMALL: usize = 1 << 15;

/// How many threads work on a call.
#[derive(Clone, Copy)]
pub(crate) struct Threads(usize);

impl Threads {
    /// The threads worth using on `items` vertices or texels.
    pub fn for_items(items: usize) -> Self {
        Self(if items < SMALL { 1 } else { pool::size() })
    }

    pub fn count(self) -> usize {
        self.0
    }

    /// Runs `steps` on a thread of the pool, where the hand-over from one step to the next is
    /// quicker than on the caller's, which would go to sleep and have to be woken each time.
    pub fn enter<R: Send>(self, steps: impl FnOnce() -> R + Send) -> R {
        let steps = || float_mode::standard(steps);
        if self.0 > 1 {
            pool::enter(steps)
        } else {
            steps()
        }
    }

    /// Runs `work` on every job.
    pub fn each<J>(self, jobs: impl Iterator<Item = J> + Send, work: impl Fn(J) + Sync) {
        let workers = self.0.min(jobs.size_hint().1.unwrap_or(usize::MAX));
        if workers <= 1 {
            return float_mode::standard(|| jobs.for_each(work));
        }
        let jobs = Mutex::new(jobs);
        // A closure of its own, so that the lock is released before the work starts.
        let next = || lock(&jobs).next();
        let drain = || std::iter::from_fn(next).for_each(&work);
        pool::run(workers, &|| float_mode::standard(drain));
    }

    /// Runs `work` on the jobs until one fails.
    pub fn try_each<J>(
        self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> Result<()> + Sync,
    ) -> Result<()> {
        let outcome = Mutex::new(Ok(()));
        self.each(jobs.take_while(|_| lock(&outcome).is_ok()), |job| {
            if let Err(error) = work(job) {
                *lock(&outcome) = Err(error);
            }
        });
        outcome.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The results of `work` on every job in order, or else the error of the first that failed.
    pub fn map<J, R: Send>(
        self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let mut results = scratch::collect((0..jobs.len()).map(|_| None))?;
        self.each(jobs.zip(&mut results), |(job, result)| {
            *result = Some(work(job))
        });
        let mut all = Vec::new();
        scratch::reserve(&mut all, results.len())?;
        for result in results.into_iter().flatten() {
            all.push(result?);
        }
        Ok(all)
    }

    /// Runs `work` on every job, and adds up the counts that it returns.
    pub fn tally<J, const N: usize>(
        self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> [usize; N] + Sync,
    ) -> [usize; N] {
        let totals = Mutex::new([0; N]);
        self.each(jobs, |job| {
            let counts = work(job);
            for (total, count) in lock(&totals).iter_mut().zip(counts) {
                *total += count;
            }
        });
        *lock(&totals)
    }
}

/// Runs `here` on this thread, and meanwhile `there` on another if one is free. This thread never
/// waits for one to wake, so it pays on far less work than `Threads` does.
pub(crate) fn alongside<A: Send, B: Send>(
    here: impl FnOnce() -> A + Send,
    there: impl FnOnce() -> B + Send,
) -> (A, B) {
    pool::join(here, || float_mode::standard(there))
}

/// Locks a mutex whose contents stay valid even if a holder panicked.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(feature = "threads")]
mod pool {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::sync::{Arc, Mutex, OnceLock};

    use rayon::{ThreadPool, ThreadPoolBuilder};

    use crate::support::fork::Owner;
    use crate::support::scratch;

    const STACK_BYTES: usize = 1 << 20;
    /// The address space that a new thread may take. glibc gives each a heap of 64 MiB.
    const THREAD_BYTES: usize = 2 * STACK_BYTES
        + if cfg!(all(target_os = "linux", target_env = "gnu")) {
            64 << 20
        } else {
            0
        };
    /// How often `join` looks whether the other thread is done, before it sleeps.
    const SPINS: usize = 256;
    /// More than rayon allocates to queue a job.
    const QUEUE_BYTES: usize = 4 << 10;

    /// The library's own pool. `None` if the caller is on a rayon thread, whose pool then serves,
    /// or if there are no threads to be had, and the caller's must do.
    fn private() -> Option<&'static ThreadPool> {
        static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
        static OWNER: Owner = Owner::new();
        if rayon::current_thread_index().is_some() {
            return None;
        }
        // A forked child starts no pool in place of its parent's: on macOS, threads that wait for
        // each other crash there.
        OWNER.claim();
        if !OWNER.is_this_process() {
            return None;
        }
        if let Some(pool) = POOL.get() {
            return scratch::ensure_free(QUEUE_BYTES).ok().and(pool.as_ref());
        }
        // A thread aborts if it cannot allocate as it starts. So none starts while memory is
        // short, and all have started before the call takes any.
        let threads = wanted_threads();
        scratch::ensure_free(threads.saturating_mul(THREAD_BYTES)).ok()?;
        let start = || {
            let builder = ThreadPoolBuilder::new()
                .num_threads(threads)
                .stack_size(STACK_BYTES);
            let pool = builder
                .thread_name(|i| format!("inkhull-{i}"))
                .build()
                .ok()?;
            pool.broadcast(|_| ());
            Some(pool)
        };
        POOL.get_or_init(start).as_ref()
    }

    /// What rayon would choose, which it does not tell until the threads have started.
    fn wanted_threads() -> usize {
        let asked = std::env::var("RAYON_NUM_THREADS").ok();
        let asked = asked.and_then(|count| count.parse().ok());
        let threads = asked.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, usize::from)
    }

    pub fn size() -> usize {
        match private() {
            Some(pool) => pool.current_num_threads(),
            None => rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads()),
        }
    }

    pub fn enter<R: Send>(steps: impl FnOnce() -> R + Send) -> R {
        match private() {
            Some(pool) => pool.install(steps),
            None => steps(),
        }
    }

    pub fn join<A: Send, B: Send>(
        here: impl FnOnce() -> A + Send,
        there: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if rayon::current_thread_index().is_some() {
            return rayon::join(here, there);
        }
        let Some(pool) = private().filter(|pool| pool.current_num_threads() > 1) else {
            return (here(), there());
        };
        // A scope would wait for the pool even if every core is busy, which can take milliseconds.
        // So the job goes to whichever thread is ready for it first.
        let (mut there, mut other) = (Some(there), None);
        let job: Job = &mut || other = there.take().map(caught);
        // SAFETY: only the lifetime changes. `run` below returns once the job has been taken and has
        // ended, and no panic can pass it.
        let job = unsafe { std::mem::transmute::<Job, Job<'static>>(job) };
        let waiting = Arc::new(Mutex::new(Some(job)));
        let run = |waiting: &Mutex<Option<Job>>| {
            let mut held = super::lock(waiting);
            held.take().into_iter().for_each(|job| job());
        };
        let shared = Arc::clone(&waiting);
        pool.spawn(move || run(&shared));
        let own = caught(here);
        // The job is about to end, and to sleep and be woken would take longer.
        for _ in (0..SPINS).take_while(|_| waiting.try_lock().is_err()) {
            std::thread::yield_now();
        }
        run(&waiting);
        match (own, other.expect("one of the threads has run it")) {
            (Ok(own), Ok(other)) => (own, other),
            (Err(panic), _) | (_, Err(panic)) => resume_unwind(panic),
        }
    }

    type Job<'a> = &'a mut (dyn FnMut() + Send + 'a);

    fn caught<R>(work: impl FnOnce() -> R) -> std::thread::Result<R> {
        catch_unwind(AssertUnwindSafe(work))
    }

    /// Runs `drain` once for each of `workers`. Unlike a scope, joins allocate nothing.
    pub fn run(workers: usize, drain: &(dyn Fn() + Sync)) {
        if workers == 1 {
            return drain();
        }
        let half = workers / 2;
        enter(|| match rayon::current_thread_index() {
            Some(_) => rayon::join(|| run(half, drain), || run(workers - half, drain)).0,
            None => drain(),
        });
    }
}

#[cfg(not(feature = "threads"))]
mod pool {
    pub fn size() -> usize {
        1
    }

    pub fn enter<R>(steps: impl FnOnce() -> R) -> R {
        steps()
    }

    pub fn join<A, B>(here: impl FnOnce() -> A, there: impl FnOnce() -> B) -> (A, B) {
        (here(), there())
    }

    pub fn run(_workers: usize, drain: &(dyn Fn() + Sync)) {
        drain();
    }
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    use std::panic::catch_unwind;

    use super::alongside;

    #[test]
    fn both_jobs_run_once_and_a_panic_in_either_reaches_the_caller() {
        for _ in 0..1000 {
            let (mut here, mut there) = (0, 0);
            alongside(|| here += 1, || there += 1);
            assert_eq!((here, there), (1, 1));
        }
        assert!(catch_unwind(|| alongside(|| panic!("here"), || ())).is_err());
        assert!(catch_unwind(|| alongside(|| (), || panic!("there"))).is_err());
    }
}
