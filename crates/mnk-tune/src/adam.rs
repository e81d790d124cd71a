//! Gradient descent by Adam, with a rate that rises at first and then falls to zero.

pub(crate) struct Adam {
    mean: Vec<f32>,
    square: Vec<f32>,
    rate: f32,
    done: usize,
    steps: usize,
}

impl Adam {
    pub(crate) fn new(weights: usize, rate: f32, steps: usize) -> Adam {
        Adam { mean: vec![0.0; weights], square: vec![0.0; weights], rate, done: 0, steps }
    }

    /// `gradient` is a sum over a batch. `decay` pulls every weight toward zero.
    #[inline(always)]
    pub(crate) fn step(&mut self, weights: &mut [f32], gradient: &[f32], decay: f32) {
        self.done += 1;
        let (done, steps) = (self.done as f32, self.steps as f32);
        let rate = self.rate * (done / 200.0).min(1.0 - done / steps);
        let averages = self.mean.iter_mut().zip(&mut self.square);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(averages) {
            // The floors keep both averages from fading into slow subnormal numbers.
            *mean += 0.1 * (gradient + 1e-12 - *mean);
            *square += 0.005 * (gradient * gradient + 1e-12 - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-2) + decay * *weight);
        }
    }
}
