"""One tensor and the vocabulary of a model on the Hugging Face hub, without torch."""

from pathlib import Path

from phonosem.downloads.catalogue import HubTensor
from phonosem.downloads.web import download


def fetch_tensor(resource: HubTensor, content: Path, scratch: Path) -> None:
    """Write `vocab.txt`, and the tensor as `vectors.npy`."""
    import numpy as np
    from huggingface_hub import hf_hub_url
    from safetensors import safe_open

    weights = scratch / "model.safetensors"
    wanted = {content / "vocab.txt": resource.vocabulary_sha256, weights: resource.weights_sha256}
    for path, sha256 in wanted.items():
        url = hf_hub_url(resource.repository, path.name, revision=resource.checksum)
        download(resource, url, path, sha256)
    with safe_open(weights, framework="numpy") as tensors:
        np.save(content / "vectors.npy", tensors.get_tensor(resource.tensor), allow_pickle=False)
