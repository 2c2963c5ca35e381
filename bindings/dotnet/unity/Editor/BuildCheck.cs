#nullable enable
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Rulesmith.Unity
{
    /// <summary>Imports every pack afresh before a build, since a file may have joined it unnoticed, and stops at broken rules.</summary>
    internal sealed class BuildCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            foreach (var guid in AssetDatabase.FindAssets("t:" + nameof(PackAsset)))
            {
                var path = AssetDatabase.GUIDToAssetPath(guid);
                AssetDatabase.ImportAsset(path, ImportAssetOptions.ForceUpdate);
                if (AssetDatabase.LoadAssetAtPath<PackAsset>(path).Mistake is { Length: > 0 } mistake)
                {
                    throw new BuildFailedException(mistake);
                }
            }
        }
    }
}
