//! Inference must not touch the allocator once its scratch space has grown.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use tengen_net::tiny::{Design, Encoding};
use tengen_net::{Input, Kernel, Network, Output, Precision, Scratch};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn only_the_first_batch_allocates() {
    for design in [Design::HUMAN_STYLE, Design::TRANSFORMERS[1]] {
        let file = design.file(Encoding::Binary);
        let network = Network::read(&file[..], Kernel::fastest(), Precision::Fast).unwrap();
        let inputs: [Input; 4] = Default::default();
        let (mut outputs, mut scratch) = (<[Output; 4]>::default(), Scratch::default());
        let mut allocations = |batch: usize| {
            let region = Region::new(ALLOCATOR);
            network.run((9, 9), &inputs[..batch], &mut outputs[..batch], &mut scratch);
            region.change().allocations + region.change().reallocations
        };
        assert!(allocations(4) > 0);
        assert_eq!([4, 1, 3].map(allocations), [0; 3]);
    }
}
