import torch

from caption.encoder import Block
from caption.merging import merge


@torch.no_grad()
def test_merging_copies_loses_nothing():
    torch.manual_seed(0)
    tokens = torch.randn(1, 10, 16)
    tokens[0, [1, 7]] = tokens[0, 4].clone()
    merged, sizes = merge(tokens, 2)
    block = Block(16, 2)
    assert sorted(sizes.tolist()) == [1] * 7 + [3]
    assert torch.allclose(block(merged, sizes, 1), block(tokens, None, 1), atol=1e-5)


@torch.no_grad()
def test_streamlining_changes_no_answer():
    torch.manual_seed(0)
    block, tokens = Block(16, 2), torch.randn(1, 10, 16)
    for constant in [block.attention_scale, block.mlp_scale, *block.mlp_norm.parameters()]:
        constant.normal_()
    expected = block(tokens, None)
    block.streamline()
    assert torch.allclose(block(tokens, None), expected, atol=1e-5)


def test_a_blank_picture_merges_into_finite_tokens():
    merged, _ = merge(torch.ones(1, 10, 16), 2)
    assert merged.isfinite().all()
