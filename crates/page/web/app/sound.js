// The click of a stone, which is a short burst of noise that rings at the pitch of wood.

import {told} from './shell.js'

const SECONDS = 0.08

/** @type {AudioContext | undefined} */
let context

/** @param {boolean} captures Whether stones are taken off, which rattle after it. */
export function playStone(captures) {
  // A browser allows no sound before the person has done something.
  if (!told.preferences.preferences.sound || navigator.userActivation?.hasBeenActive === false) return
  // The stone is drawn first, since the first sound has to wait for the device.
  requestAnimationFrame(() =>
    setTimeout(() => {
      context ??= new AudioContext()
      click(context, 0, 1500, 3)
      if (captures) [0.12, 0.17, 0.24].forEach((delay, index) => context && click(context, delay, 3200 + 500 * index, 1))
    }),
  )
}

/**
 * @param {AudioContext} audio
 * @param {number} delay
 * @param {number} frequency
 * @param {number} gain
 */
function click(audio, delay, frequency, gain) {
  const buffer = audio.createBuffer(1, SECONDS * audio.sampleRate, audio.sampleRate)
  const samples = buffer.getChannelData(0)
  samples.forEach((_, index) => (samples[index] = gain * (2 * Math.random() - 1) * Math.exp((-12 * index) / samples.length)))
  const source = new AudioBufferSourceNode(audio, {buffer})
  source.connect(new BiquadFilterNode(audio, {type: 'bandpass', frequency, Q: 4})).connect(audio.destination)
  source.start(audio.currentTime + delay)
}
