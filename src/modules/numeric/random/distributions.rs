//! Random floats from the usual distributions, each by the published method that CPython also uses.

use std::f64::consts::{E, PI, TAU};

use super::source::Source;
use crate::runtime::prelude::*;

/// Python's `/`, which refuses a zero.
fn divide(dividend: f64, divisor: f64) -> PyResult<f64> {
    if divisor == 0.0 {
        raise!(ZeroDivisionError, "division by zero");
    }
    Ok(dividend / divisor)
}

impl Source<'_> {
    fn exponential(self) -> PyResult<f64> {
        Ok(-(1.0 - self.unit()?).ln())
    }

    /// Draws pairs until `accept` makes something of one.
    fn rejecting<T>(self, accept: impl Fn(f64, f64) -> Option<T>) -> PyResult<T> {
        loop {
            tick()?;
            if let Some(result) = accept(self.unit()?, self.unit()?) {
                return Ok(result);
            }
        }
    }

    /// Kinderman and Monahan's ratio of uniforms.
    fn normal(self) -> PyResult<f64> {
        let width = 4.0 * (-0.5f64).exp() / 2f64.sqrt();
        self.rejecting(|u, v| Some(width * (u - 0.5) / (1.0 - v)).filter(|z| z * z / 4.0 <= -(1.0 - v).ln()))
    }

    fn gamma(self, shape: f64, scale: f64) -> PyResult<f64> {
        if shape <= 0.0 || scale <= 0.0 {
            raise!(ValueError, "gammavariate: alpha and beta must be > 0.0");
        }
        let standard = match shape {
            1.0 => self.exponential()?,
            1.0.. => self.humped_gamma(shape)?,
            // Ahrens and Dieter's algorithm GS.
            _ => self.rejecting(|u, v| {
                let span = (E + shape) / E;
                match span * u {
                    p @ ..=1.0 => Some(p.powf(1.0 / shape)).filter(|x| v <= (-x).exp()),
                    p => Some(-((span - p) / shape).ln()).filter(|x| v <= x.powf(shape - 1.0)),
                }
            })?,
        };
        Ok(standard * scale)
    }

    /// Cheng's algorithm GB, for a shape above one.
    fn humped_gamma(self, shape: f64) -> PyResult<f64> {
        let spread = (2.0 * shape - 1.0).sqrt();
        loop {
            tick()?;
            let u = self.unit()?;
            if u <= 1e-7 || u >= 0.999_999_9 {
                continue;
            }
            let logit = (u / (1.0 - u)).ln() / spread;
            let candidate = shape * logit.exp();
            if shape - 4f64.ln() + (shape + spread) * logit - candidate >= (u * u * (1.0 - self.unit()?)).ln() {
                return Ok(candidate);
            }
        }
    }

    /// The chance is at most one half.
    fn binomial(self, trials: i64, chance: f64) -> PyResult<i64> {
        if trials as f64 * chance >= 10.0 {
            return self.large_binomial(trials as f64, chance);
        }
        // Devroye's method: jump from one success to the next.
        let (failure, mut successes, mut used) = ((1.0 - chance).log2(), 0, 0.0);
        if failure == 0.0 {
            return Ok(0);
        }
        loop {
            used += (self.unit()?.log2() / failure).floor() + 1.0;
            if used > trials as f64 {
                return Ok(successes);
            }
            successes += 1;
        }
    }

    /// Hörmann's transformed rejection with a squeeze.
    fn large_binomial(self, trials: f64, chance: f64) -> PyResult<i64> {
        let deviation = (trials * chance * (1.0 - chance)).sqrt();
        let b = 1.15 + 2.53 * deviation;
        let a = -0.0873 + 0.0248 * b + 0.01 * chance;
        let mode = ((trials + 1.0) * chance).floor();
        let log_ways = |count: f64| -libm::lgamma(count + 1.0) - libm::lgamma(trials - count + 1.0);
        loop {
            tick()?;
            let u = self.unit()? - 0.5;
            let margin = 0.5 - u.abs();
            let count = ((2.0 * a / margin + b) * u + (trials * chance + 0.5)).floor();
            if !(0.0..=trials).contains(&count) {
                continue;
            }
            let v = self.unit()?;
            let height = || (v * (2.83 + 5.1 / b) * deviation / (a / (margin * margin) + b)).ln();
            let bound = || log_ways(count) - log_ways(mode) + (count - mode) * (chance / (1.0 - chance)).ln();
            if margin >= 0.07 && v <= 0.92 - 4.2 / b || height() <= bound() {
                return Ok(count as i64);
            }
        }
    }
}

natives! { pub METHODS for "Random":
    /// A number between a and b, all equally likely.
    fn uniform(this: Source<'_>, a: &Value, b: &Value) -> PyResult {
        let width = ops::binary(BinaryOp::Subtract, b, a)?;
        ops::binary(BinaryOp::Add, a, &ops::binary(BinaryOp::Multiply, &width, &this.unit()?.into())?)
    }

    /// A float between low and high, most likely near the mode.
    fn triangular(this: Source<'_>, low: f64 = 0.0, high: f64 = 1.0, mode: OrNone<f64>) -> PyResult<f64> {
        let (u, peak) = (this.unit()?, mode.0.map_or(0.5, |mode| (mode - low) / (high - low)));
        Ok(match u > peak {
            _ if low == high => low,
            true => high + (low - high) * ((1.0 - u) * (1.0 - peak)).sqrt(),
            false => low + (high - low) * (u * peak).sqrt(),
        })
    }

    /// A float from the normal distribution with mean mu and standard deviation sigma.
    fn normalvariate(this: Source<'_>, mu: f64 = 0.0, sigma: f64 = 1.0) -> PyResult<f64> {
        Ok(mu + this.normal()? * sigma)
    }

    /// Like normalvariate, but it makes its results two at a time.
    fn gauss(this: Source<'_>, mu: f64 = 0.0, sigma: f64 = 1.0) -> PyResult<f64> {
        if let Some(spare) = this.generator.spare_gauss.take() {
            return Ok(mu + spare * sigma);
        }
        let (angle, radius) = (this.unit()? * TAU, (2.0 * this.exponential()?).sqrt());
        this.generator.spare_gauss.set(Some(angle.sin() * radius));
        Ok(mu + angle.cos() * radius * sigma)
    }

    /// A float whose logarithm is normally distributed.
    fn lognormvariate(this: Source<'_>, mu: f64, sigma: f64) -> PyResult<f64> {
        Ok((mu + this.normal()? * sigma).exp())
    }

    /// The wait for an event that happens `lambd` times in a unit of time, on average.
    fn expovariate(this: Source<'_>, lambd: f64 = 1.0) -> PyResult<f64> {
        divide(this.exponential()?, lambd)
    }

    /// An angle in radians around mu. The larger kappa is, the nearer it stays.
    fn vonmisesvariate(this: Source<'_>, mu: f64, kappa: f64) -> PyResult<f64> {
        if kappa <= 1e-6 {
            return Ok(TAU * this.unit()?);
        }
        // Best and Fisher's method.
        let half_spread = 0.5 / kappa;
        let r = half_spread + (1.0 + half_spread * half_spread).sqrt();
        let z = this.rejecting(|u, v| {
            let z = (PI * u).cos();
            let d = z / (r + z);
            (v < 1.0 - d * d || v <= (1.0 - d) * d.exp()).then_some(z)
        })?;
        let offset = ((1.0 / r + z) / (1.0 + 1.0 / r * z)).acos();
        Ok((if this.unit()? > 0.5 { mu + offset } else { mu - offset }).rem_euclid(TAU))
    }

    /// A float from the gamma distribution with shape alpha and scale beta.
    fn gammavariate(this: Source<'_>, alpha: f64, beta: f64) -> PyResult<f64> {
        this.gamma(alpha, beta)
    }

    /// A float between 0 and 1 from the beta distribution.
    fn betavariate(this: Source<'_>, alpha: f64, beta: f64) -> PyResult<f64> {
        let first = this.gamma(alpha, 1.0)?;
        Ok(if first == 0.0 { 0.0 } else { first / (first + this.gamma(beta, 1.0)?) })
    }

    /// A float from the Pareto distribution with shape alpha.
    fn paretovariate(this: Source<'_>, alpha: f64) -> PyResult<f64> {
        Ok((1.0 - this.unit()?).powf(divide(-1.0, alpha)?))
    }

    /// A float from the Weibull distribution with scale alpha and shape beta.
    fn weibullvariate(this: Source<'_>, alpha: f64, beta: f64) -> PyResult<f64> {
        Ok(alpha * this.exponential()?.powf(divide(1.0, beta)?))
    }

    /// How many of n trials succeed, if each does with chance p.
    fn binomialvariate(this: Source<'_>, n: i64 = 1, p: f64 = 0.5) -> PyResult<i64> {
        match (n, p) {
            _ if n < 0 => raise!(ValueError, "n must be non-negative"),
            (_, 0.0 | 1.0) => Ok(n * p as i64),
            (1, 0.0..1.0) => Ok((this.unit()? < p).into()),
            (_, 0.0..=0.5) => this.binomial(n, p),
            (_, 0.5..1.0) => Ok(n - this.binomial(n, 1.0 - p)?),
            _ => raise!(ValueError, "p must be in the range 0.0 <= p <= 1.0"),
        }
    }
}
