//! An incremental update and an evaluation, with each set of kernels that this processor has.

fn main() {
    let timings = tessera::unstable::engine::time_evaluation(include_str!("../src/engine/bench.epd"));
    for (level, time) in &timings {
        println!(
            "{level}: {time:?} an evaluation, {:.2} times plain code's speed",
            timings[0].1.div_duration_f64(*time)
        );
    }
}
