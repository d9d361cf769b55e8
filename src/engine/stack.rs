//! Giving a search the stack that it needs, which a caller's thread may lack.

use std::ops::ControlFlow;
use std::thread;

use super::search::Searcher;

/// A thread with room for the deepest line.
pub(crate) fn search_thread() -> thread::Builder {
    thread::Builder::new().name("search".to_owned()).stack_size(Searcher::STACK_BYTES)
}

/// Runs `work` on a search thread, and waits for it. What it reports reaches `listen` on the calling thread, and it waits
/// for each answer. Where no thread can be had, as in WebAssembly, it runs on the calling one.
pub(crate) fn on_search_stack<News: Send, Answer: Send>(
    mut work: impl FnMut(&mut dyn FnMut(News) -> ControlFlow<()>) -> Answer + Send,
    listen: &mut dyn FnMut(News) -> ControlFlow<()>,
) -> Answer {
    let threaded = (!cfg!(target_family = "wasm")).then(|| relay(&mut work, listen));
    threaded.flatten().unwrap_or_else(|| work(listen))
}

fn relay<News: Send, Answer: Send>(
    work: impl FnOnce(&mut dyn FnMut(News) -> ControlFlow<()>) -> Answer + Send,
    listen: &mut dyn FnMut(News) -> ControlFlow<()>,
) -> Option<Answer> {
    thread::scope(|scope| {
        let (news_sender, news) = crossbeam_channel::bounded(1);
        let (verdict_sender, verdicts) = crossbeam_channel::bounded(1);
        // If `listen` panics its channels close, which stops the work.
        let mut report = move |item| {
            news_sender.send(item).ok().and_then(|()| verdicts.recv().ok()).unwrap_or(ControlFlow::Break(()))
        };
        let thread = search_thread().spawn_scoped(scope, move || work(&mut report)).ok()?;
        news.iter().for_each(|item| _ = verdict_sender.send(listen(item)));
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
