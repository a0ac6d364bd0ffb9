// Makes each channel's picture and sound, so that the site needs no media files.
'use strict';

/**
 * @typedef {object} Channel
 * @property {string} name
 * @property {string} now
 * @property {string} next
 * @property {number} hue Sets both the colours and the key of the tune.
 * @property {'silent' | 'frozen'} [fault]
 */

/** A channel on the air. */
class Broadcast {
  static FRAME_MS = 80;
  static SAMPLE_RATE = 16000;
  static SEMITONES = [0, 4, 7, 12, 9, 7, 4, 2];

  /**
   * @param {Channel} channel
   * @param {AudioContext} audio
   * @param {boolean} withPicture
   */
  constructor(channel, audio, withPicture) {
    this.channel = channel;
    this.timer = 0;
    const output = audio.createMediaStreamDestination();
    this.tune = new AudioBufferSourceNode(audio, { buffer: this.compose(), loop: true });
    this.tune.connect(output);
    this.tune.start();
    this.stream = new MediaStream([...output.stream.getTracks(), ...(withPicture ? this.film() : [])]);
  }

  stop() {
    window.clearInterval(this.timer);
    this.tune.stop();
    this.tune.disconnect();
    this.stream.getTracks().forEach((track) => track.stop());
  }

  /** A bar of soft notes with no rest between them. */
  compose() {
    const { SAMPLE_RATE, SEMITONES } = Broadcast;
    const noteLength = SAMPLE_RATE / 4;
    const buffer = new AudioBuffer({ length: noteLength * SEMITONES.length, sampleRate: SAMPLE_RATE });
    if (this.channel.fault === 'silent') return buffer;

    const samples = buffer.getChannelData(0);
    SEMITONES.forEach((semitone, note) => {
      // Whole cycles, so that one note joins the next without a click.
      const cycles = Math.round((55 + this.channel.hue / 8) * 2 ** (semitone / 12));
      for (let i = 0; i < noteLength; i++) {
        const progress = i / noteLength;
        samples[note * noteLength + i] = (0.2 - 0.12 * progress) * Math.sin(2 * Math.PI * cycles * progress);
      }
    });
    return buffer;
  }

  film() {
    const canvas = Object.assign(document.createElement('canvas'), { width: 480, height: 270 });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
    const tracks = canvas.captureStream().getTracks();
    this.paint(pen, 0);
    if (this.channel.fault !== 'frozen')
      this.timer = window.setInterval(() => this.paint(pen, performance.now() / 1000), Broadcast.FRAME_MS);
    return tracks;
  }

  /**
   * Hills that roll by under a sun.
   * @param {CanvasRenderingContext2D} pen
   * @param {number} seconds
   */
  paint(pen, seconds) {
    const { width, height } = pen.canvas;
    const { hue } = this.channel;
    const sky = pen.createLinearGradient(0, 0, 0, height * 0.7);
    sky.addColorStop(0, `hsl(${hue} 65% 42%)`);
    sky.addColorStop(1, `hsl(${hue + 50} 90% 78%)`);
    pen.fillStyle = sky;
    pen.fillRect(0, 0, width, height);

    pen.fillStyle = '#fff8dc';
    pen.beginPath();
    pen.arc(width * 0.68 + 50 * Math.sin(seconds / 3), 84 + 12 * Math.cos(seconds / 2), 30, 0, 2 * Math.PI);
    pen.fill();

    for (let ridge = 1; ridge <= 3; ridge++) {
      pen.fillStyle = `hsl(${hue + 10} 45% ${58 - 13 * ridge}%)`;
      pen.beginPath();
      pen.moveTo(0, height);
      for (let x = 0; x <= width; x += 6) {
        const along = (x + 30 * ridge * seconds) / (40 + 14 * ridge) + hue * ridge;
        pen.lineTo(x, 112 + 32 * ridge + 14 * Math.sin(along) + 6 * Math.sin(along * 2.3));
      }
      pen.lineTo(width, height);
      pen.fill();
    }
  }
}
