export function download(name: string, text: string): void {
  const link = document.createElement("a");
  // Not its real type, so that the file can never be opened as a page of the site.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
