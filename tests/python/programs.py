"""Prints the text that JAX lowers some programs to, and the values that they compute."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

jax: Any = import_module("jax")
jnp: Any = import_module("jax.numpy")
lax: Any = import_module("jax.lax")
pallas: Any = import_module("jax.experimental.pallas")

Array = Any


def gradient(x: Array) -> Array:
    def loss(weights: Array) -> Array:
        return jnp.sum(jax.nn.log_softmax(jnp.tanh(x @ weights)) ** 2)

    return jax.value_and_grad(loss)(x), jax.hessian(lambda it: jnp.prod(jnp.sin(it)))(x[0])


def control_flow(x: Array) -> Array:
    chosen = lax.cond(x.sum() > 0, jnp.sin, jnp.cos, x)
    switched = lax.switch(jnp.argmax(x[0]) % 3, [jnp.exp, jnp.negative, jnp.abs], chosen)
    grown = lax.while_loop(lambda it: jnp.abs(it).sum() < 99, lambda it: it * 2 + 1, switched)
    return jax.grad(lambda it: lax.scan(lambda a, b: (a * 0.5 + b, a), it[0], it)[1].sum())(grown)


def sorting(x: Array) -> Array:
    return jnp.sort(x), jnp.argsort(x, axis=0), lax.top_k(x, 2), jnp.median(x), jnp.cumsum(x, 1)


def convolution(x: Array) -> Array:
    def pooled(image: Array) -> Array:
        features = lax.conv(image, x[None, None, :2, :2], (1, 1), "SAME")
        return lax.reduce_window(features, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID")

    return jax.value_and_grad(lambda it: pooled(it).sum())(x[None, None])


def scatter(x: Array) -> Array:
    rows = jnp.array([3, 0, 3])
    updated = x.at[rows].add(x[:3]).at[1, rows].max(0.5)
    patched = lax.dynamic_update_slice(updated, x[:2, :2], (rows[1], 1))
    return jnp.pad(patched, 1)[::-1], jax.grad(lambda it: (it[rows] ** 2).sum())(x)


def special_functions(x: Array) -> Array:
    """These lower to CHLO."""
    near_one = jnp.abs(x) + 1
    inverses = jnp.arcsinh(x), jnp.arccosh(near_one), lax.erf_inv(x / 2), jnp.nextafter(x, 9.0)
    return inverses, lax.erf(x), lax.lgamma(near_one), lax.digamma(near_one), jnp.sinh(x)


def algebra(x: Array) -> Array:
    square = x @ x.T + jnp.eye(4)
    return jnp.linalg.cholesky(square), jnp.linalg.solve(square, x), jnp.fft.fft(x).imag


def random_bits(x: Array) -> Array:
    bits = jax.random.bits(jax.random.key(7), x.shape)
    return lax.population_count(bits >> 3), jnp.where(
        x > 0, x, jax.random.normal(jax.random.key(1))
    )


def kernel(source: Array, target: Array) -> None:
    """For a TPU it lowers to arith, math, vector, scf and func."""
    block = source[...]
    summed = lax.fori_loop(0, 3, lambda step, it: it + jnp.exp(block) * step, block)
    target[...] = jnp.where(summed > 1, jnp.tanh(summed), summed.max(axis=1, keepdims=True))

    def clear() -> None:
        target[0:1, :] = jnp.zeros((1, 128))

    pallas.when(pallas.program_id(0) == 0)(clear)


def main() -> None:
    x = jnp.sin(jnp.arange(16.0).reshape(4, 4) * 1.7)
    programs: list[Callable[[Array], Array]] = [gradient, control_flow, sorting, convolution]
    for program in [*programs, scatter, special_functions, algebra, random_bits]:
        lowered = jax.jit(program).lower(x)
        print(f"program {program.__name__}", lowered.as_text(), sep="\n")
        print(*(leaf.tolist() for leaf in jax.tree.leaves(lowered.compile()(x))), sep="\n")

    block = jax.ShapeDtypeStruct((8, 128), jnp.float32)
    print("program kernel")
    # With `debug`, it prints the kernel's module.
    call = pallas.pallas_call(kernel, out_shape=block, grid=(2,), debug=True)
    jax.jit(call).trace(block).lower(lowering_platforms=("tpu",))


if __name__ == "__main__":
    main()
