#nullable enable
using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Rulesmith.Unity
{
    /// <summary>Imports a file that <c>rulesmith compile</c> wrote as a <see cref="PackAsset"/>, and reports one that can't be opened.</summary>
    [ScriptedImporter(1, "rulespack")]
    internal sealed class CompiledImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext ctx)
        {
            var asset = ScriptableObject.CreateInstance<PackAsset>();
            ctx.AddObjectToAsset("pack", asset);
            ctx.SetMainObject(asset);
            try
            {
                var compiled = File.ReadAllBytes(ctx.assetPath);
                Pack.FromCompiled(compiled).Dispose();
                asset.Store(compiled);
            }
            catch (RulesmithException error)
            {
                asset.Store("", $"{ctx.assetPath}: {error.Message}");
                ctx.LogImportError(asset.Mistake, asset);
            }
        }
    }
}
