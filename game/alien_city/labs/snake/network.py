"""A network of sigmoid neurons, trained by cross-entropy, backpropagation and Adam."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from alien_city.kernels.bundle import Bundle
from alien_city.kernels.chance import Dice, uniform
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import Table, new_row, new_table
from alien_city.labs.snake.senses import Candidate, input_of, label_of

MOMENTUM_DECAY, SPREAD_DECAY, SMALLEST_SPREAD = 0.9, 0.999, 1e-8  # Adam's betas and epsilon
FIRST_REACH = 3.0  # of the first weights. From smaller ones, so few neurons often end up alike.
SUREST = 30.0  # a sum beyond this gives 0 or 1 as nearly as matters


class Neuron:
    activation: float
    blame: float  # the slope of the loss by its activation
    first_input: int  # a neuron
    input_count: int
    first_weight: int  # one for each input, and then the bias


class Weight:
    value: float
    gradient: float
    momentum: float
    spread: float  # the running mean of the squared gradient


class Shape:
    inputs: int
    outputs: int
    momentum_left: float  # Adam's betas to the power of its steps so far
    spread_left: float


class Network(Bundle):
    neurons: Table[Neuron]  # layer by layer, the inputs first
    weights: Table[Weight]
    shape: Shape


def new_network(layers: Sequence[int]) -> Network:
    """Its weights are all 0."""
    starts = np.cumsum([0, *layers])
    weight_counts = np.repeat([0, *(size + 1 for size in layers[:-1])], layers)
    return Network(
        neurons=new_table(
            Neuron,
            sum(layers),
            first_input=np.repeat([0, *starts[:-2]], layers),
            input_count=np.repeat([0, *layers[:-1]], layers),
            first_weight=weight_counts.cumsum() - weight_counts,
        ),
        weights=new_table(Weight, sum((before + 1) * size for before, size in pairwise(layers))),
        shape=new_row(Shape, inputs=layers[0], outputs=layers[-1], momentum_left=1, spread_left=1),
    )


@kernel
def randomise(network: Network, dice: Dice) -> None:
    network.shape.momentum_left = network.shape.spread_left = 1.0
    for row in range(network.shape.inputs, len(network.neurons)):
        neuron, total = network.neurons[row], 0.0
        for index in range(neuron.input_count + 1):
            weight = network.weights[neuron.first_weight + index]
            # The bias centres the neuron on inputs of one half, where a sigmoid learns best.
            is_bias = index == neuron.input_count
            weight.value = -total / 2 if is_bias else uniform(dice, -FIRST_REACH, FIRST_REACH)
            weight.gradient = weight.momentum = weight.spread = 0.0
            total += weight.value


@kernel
def rate_move(network: Network, candidate: Candidate) -> float:
    """The forward pass. The rating is the sum of the outputs."""
    neurons, rating = network.neurons, 0.0
    for row in range(network.shape.inputs):
        neurons[row].activation = input_of(candidate, row)
    for row in range(network.shape.inputs, len(neurons)):
        neuron = neurons[row]
        total = network.weights[neuron.first_weight + neuron.input_count].value
        for index in range(neuron.input_count):
            weight = network.weights[neuron.first_weight + index]
            total += weight.value * neurons[neuron.first_input + index].activation
        neuron.activation = 1 / (1 + math.exp(-min(max(total, -SUREST), SUREST)))
        neuron.blame = 0.0
        if row >= len(neurons) - network.shape.outputs:
            rating += neuron.activation
    return rating


@kernel
def cross_entropy(network: Network, candidate: Candidate) -> float:
    """Of the last forward pass, summed over the outputs."""
    first_output, loss = len(network.neurons) - network.shape.outputs, 0.0
    for index in range(network.shape.outputs):
        label, output = label_of(candidate, index), network.neurons[first_output + index].activation
        loss -= label * math.log(output) + (1 - label) * math.log(1 - output)
    return loss


@kernel
def backpropagate(network: Network, candidate: Candidate) -> None:
    """Add the gradient of the last forward pass's cross-entropy to the weights'."""
    neurons = network.neurons
    first_output = len(neurons) - network.shape.outputs
    for row in range(len(neurons) - 1, network.shape.inputs - 1, -1):
        neuron = neurons[row]
        if row >= first_output:  # the slopes of the sigmoid and of the logarithm cancel
            blame = neuron.activation - label_of(candidate, row - first_output)
        else:
            blame = neuron.blame * neuron.activation * (1 - neuron.activation)
        network.weights[neuron.first_weight + neuron.input_count].gradient += blame
        for index in range(neuron.input_count):
            weight = network.weights[neuron.first_weight + index]
            source = neurons[neuron.first_input + index]
            weight.gradient += blame * source.activation
            source.blame += blame * weight.value


@kernel
def adam_step(network: Network, rate: float) -> None:
    """Move the weights against their gradients, and clear those."""
    shape = network.shape
    shape.momentum_left *= MOMENTUM_DECAY
    shape.spread_left *= SPREAD_DECAY
    stride, unbias = rate / (1 - shape.momentum_left), 1 / (1 - shape.spread_left)
    for row in range(len(network.weights)):
        weight = network.weights[row]
        weight.momentum += (1 - MOMENTUM_DECAY) * (weight.gradient - weight.momentum)
        weight.spread += (1 - SPREAD_DECAY) * (weight.gradient * weight.gradient - weight.spread)
        weight.value -= (
            stride * weight.momentum / (math.sqrt(weight.spread * unbias) + SMALLEST_SPREAD)
        )
        weight.gradient = 0.0
