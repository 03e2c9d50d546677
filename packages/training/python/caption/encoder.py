"""The image encoder: DINOv2-small at a low resolution, with a head that lands in the teacher's image-text space."""

from typing import Any, cast

import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from caption.merging import merge

PATCH = 14
# Merging this many tokens before this block moves a vector about as far as rounding the weights to int8 does.
MERGED_TOKENS, MERGING_DEPTH = 32, 7


class TokenNorm(nn.Module):
    """A trained LayerNorm as an instance norm over tokens, which onnxruntime-web runs three times as fast."""

    def __init__(self, norm: nn.Module) -> None:
        super().__init__()
        self.norm = cast(nn.LayerNorm, norm)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return functional.instance_norm(tokens, eps=self.norm.eps) * self.norm.weight + self.norm.bias


class Block(nn.Module):
    """A pretrained transformer block, with its three projections joined."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.attention_norm: nn.Module = nn.LayerNorm(width, eps=1e-6)
        self.project = nn.Linear(width, 3 * width)
        self.combine = nn.Linear(width, width)
        self.attention_scale = nn.Parameter(torch.ones(width))
        self.mlp_norm: nn.Module = nn.LayerNorm(width, eps=1e-6)
        self.mlp = nn.Sequential(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))
        self.mlp_scale = nn.Parameter(torch.ones(width))

    def forward(self, tokens: torch.Tensor, sizes: torch.Tensor | None, kept: int | None = None) -> torch.Tensor:
        """Updates the first `kept` tokens and drops the others. A merged token draws attention by its size."""
        projected = self.project(self.attention_norm(tokens)).unflatten(-1, (3, self.heads, -1))
        queries, keys, values = projected.permute(2, 0, 3, 1, 4).unbind()  # each (batch, heads, tokens, size)
        if kept:
            tokens, queries = tokens[:, :kept], queries[:, :, :kept]
        emphasis = None if sizes is None else sizes.log()[None]
        attended = functional.scaled_dot_product_attention(queries, keys, values, emphasis).transpose(1, 2).flatten(2)
        tokens = tokens + self.attention_scale * self.combine(attended)
        updated: torch.Tensor = tokens + self.mlp_scale * self.mlp(self.mlp_norm(tokens))
        return updated

    def streamline(self) -> None:
        """The same function in fewer and quicker operators."""
        self.attention_norm, self.mlp_norm = TokenNorm(self.attention_norm), TokenNorm(self.mlp_norm)
        # The scales move into the layers before them. The exporter drops a multiplication by a lone 1.
        for layer, scale in (self.combine, self.attention_scale), (self.mlp[2], self.mlp_scale):
            layer.load_state_dict({name: (scale * value.t()).t() for name, value in layer.state_dict().items()})
            scale.data = torch.tensor(1.0)

    def copy_from(self, layer: Any) -> None:
        parts = [layer.attention.attention.query, layer.attention.attention.key, layer.attention.attention.value]
        self.project.weight.data = torch.cat([part.weight.data for part in parts])
        self.project.bias.data = torch.cat([part.bias.data for part in parts])
        self.attention_norm, self.combine = layer.norm1, layer.attention.output.dense
        self.mlp_norm, self.mlp[0], self.mlp[2] = layer.norm2, layer.mlp.fc1, layer.mlp.fc2
        self.attention_scale, self.mlp_scale = layer.layer_scale1.lambda1, layer.layer_scale2.lambda1


class Encoder(nn.Module):
    """From RGB pixels in 0..255, shaped (batch, side, side, 3), to unit vectors."""

    mean: torch.Tensor
    deviation: torch.Tensor

    def __init__(self, pretrained: str, side: int, size: int) -> None:
        super().__init__()
        source = AutoModel.from_pretrained(pretrained)
        width = source.config.hidden_size
        self.grid = side // PATCH
        self.merging_depth: int | None = None
        # For a whole row of a patch: broadcasting over three colours at a time is slow.
        self.register_buffer("mean", 255 * torch.tensor([0.485, 0.456, 0.406] * PATCH), persistent=False)
        self.register_buffer("deviation", 255 * torch.tensor([0.229, 0.224, 0.225] * PATCH), persistent=False)

        convolution = source.embeddings.patch_embeddings.projection
        self.embed = nn.Linear(3 * PATCH**2, width)
        self.embed.weight.data = convolution.weight.data.permute(0, 2, 3, 1).flatten(1)
        self.embed.bias = convolution.bias
        places = source.embeddings.interpolate_pos_encoding(torch.empty(1, 1 + self.grid**2, width), side, side).data
        self.summary = nn.Parameter(source.embeddings.cls_token.data + places[:, :1])
        self.places = nn.Parameter(places[:, 1:].clone())

        blocks = [Block(width, source.config.num_attention_heads) for _ in source.encoder.layer]
        for block, layer in zip(blocks, source.encoder.layer, strict=True):
            block.copy_from(layer)
        self.blocks = nn.ModuleList(blocks)
        self.summary_norm = source.layernorm
        self.patch_norm = nn.LayerNorm(width)
        self.head = nn.Linear(2 * width, size)

    def streamline(self) -> None:
        """Makes a trained encoder quicker on one picture at a time."""
        self.merging_depth = MERGING_DEPTH
        for block in self.blocks:
            cast(Block, block).streamline()

    def features(self, pixels: torch.Tensor) -> torch.Tensor:
        rows = pixels.float().reshape(-1, self.grid, PATCH, self.grid, 3 * PATCH)
        patches = ((rows - self.mean) / self.deviation).transpose(2, 3)
        tokens = self.embed(patches.reshape(-1, self.grid**2, 3 * PATCH**2)) + self.places
        tokens = torch.cat([self.summary.expand(tokens.shape[0], -1, -1), tokens], 1)
        *early, last = self.blocks
        sizes = None
        for depth, block in enumerate(early):
            if depth == self.merging_depth:
                tokens, sizes = merge(tokens, MERGED_TOKENS)
            tokens = block(tokens, sizes)
        patches = self.patch_norm(tokens[:, 1:])
        pooled = patches.mean(1) if sizes is None else (patches * sizes[1:, None]).sum(1) / self.grid**2
        # Only the summary token needs the last block, which saves most of its cost.
        return torch.cat([self.summary_norm(last(tokens, sizes, 1))[:, 0], pooled], 1)

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        features = self.features(pixels)
        # Scenes differ by a hundredth in cosine, which half precision would blur.
        with torch.autocast(pixels.device.type, enabled=False):
            return functional.normalize(self.head(features.float()))
