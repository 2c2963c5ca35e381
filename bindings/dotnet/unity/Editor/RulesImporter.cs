#nullable enable
using System;
using System.IO;
using System.Linq;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Rulesmith.Unity
{
    /// <summary>Imports a <c>.rules</c> file as a <see cref="PackAsset"/>, and reports its mistakes in the console.</summary>
    [ScriptedImporter(1, "rules")]
    internal sealed class RulesImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext ctx)
        {
            var asset = ScriptableObject.CreateInstance<PackAsset>();
            ctx.AddObjectToAsset("pack", asset);
            ctx.SetMainObject(asset);
            try
            {
                using var pack = Pack.From(Sources.PackOf(Path.GetFullPath(ctx.assetPath)));
                asset.Store(pack.ToBundle(), "");
                pack.Outline().Files.ToList().ForEach(file => DependOn(ctx, file));
                pack.Check().ToList().ForEach(warning => Report(ctx, warning, asset));
            }
            catch (RulesmithException error)
            {
                asset.Store("", error.Message);
                error.Diagnostics.ToList().ForEach(mistake => Report(ctx, mistake, asset));
                if (error.Diagnostics.Count == 0)
                {
                    ctx.LogImportError(error.Message, asset);
                }
                // The cure may be made in any file near by.
                var near = Directory.EnumerateFiles(Path.GetDirectoryName(ctx.assetPath)!).Where(file => !file.EndsWith(".meta", StringComparison.Ordinal));
                near.Concat(error.Diagnostics.Select(mistake => mistake.File).OfType<string>()).ToList().ForEach(file => DependOn(ctx, file));
            }
        }

        private static string InProject(string file) => Path.GetRelativePath(".", file).Replace('\\', '/');

        private static void DependOn(AssetImportContext ctx, string file)
        {
            if (InProject(file) is var path && path != ctx.assetPath && path.StartsWith("Assets/", StringComparison.Ordinal))
            {
                ctx.DependsOnSourceAsset(path);
            }
        }

        private static void Report(AssetImportContext ctx, Diagnostic diagnostic, PackAsset asset)
        {
            // Each file of a pack is imported, and reports only what no other will.
            var path = diagnostic.File == null ? ctx.assetPath : InProject(diagnostic.File);
            if (path != ctx.assetPath && path.StartsWith("Assets/", StringComparison.Ordinal) && path.EndsWith(".rules", StringComparison.Ordinal))
            {
                return;
            }
            if (diagnostic.IsError)
            {
                ctx.LogImportError(diagnostic.ToString(), asset);
            }
            else
            {
                ctx.LogImportWarning(diagnostic.ToString(), asset);
            }
        }
    }
}
