/** @import { Photo } from "./types.js" */

export const mostPhotos = 4;
const longestSide = 1280;

/**
 * Scales a photo down and encodes it again, which also leaves behind where it was taken.
 * The preview is a canvas, since a site's policy may forbid pictures from data URLs.
 * @param {Blob} file
 * @returns {Promise<Photo>}
 */
export async function readPhoto(file) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height));
  const preview = document.createElement("canvas");
  preview.width = Math.max(1, Math.round(bitmap.width * scale));
  preview.height = Math.max(1, Math.round(bitmap.height * scale));
  preview.setAttribute("role", "img");
  preview.setAttribute("aria-label", "Your photo");
  const pen = /** @type {CanvasRenderingContext2D} */ (preview.getContext("2d"));
  pen.fillStyle = "white"; // JPEG would turn what is transparent black
  pen.fillRect(0, 0, preview.width, preview.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, preview.width, preview.height);
  bitmap.close();
  return { url: preview.toDataURL("image/jpeg", 0.85), preview };
}
